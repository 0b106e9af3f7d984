#include <cstring>

#include "fuzz/fuzz.hpp"
#include "util/time.hpp"

using namespace cuda_err;
using namespace cuda_err::test;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  double count = 0;
  if (size == sizeof count) std::memcpy(&count, data, size);
  for (const auto time : {parse_timestamp(as_text(data, size)), timestamp_from_epoch(count)}) {
    if (!time) continue;
    const Timestamp second = std::chrono::floor<std::chrono::seconds>(*time);
    require(parse_timestamp(format_iso_timestamp(*time)) == second, "ISO form reads back");
    require(parse_timestamp(format_timestamp(*time)) == second, "plain form reads back");
  }
  return 0;
}
