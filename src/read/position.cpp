#include "read/position.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "util/byte_block.hpp"

namespace cuda_err::read {
namespace {

/// Every byte of the input passes through here, and compilers do not vectorise std::count at -O2.
std::uint64_t count_newlines(std::string_view text) {
  constexpr std::size_t step = 4 * block_size;
  constexpr int steps_before_overflow = 31;
  const auto newlines_in = [&](std::size_t quarter) {
    return load_block(text.data() + quarter * block_size) == '\n';
  };
  std::uint64_t count = 0;
  while (text.size() >= step) {
    ByteBlock sums = {};
    for (int i = 0; i < steps_before_overflow && text.size() >= step; ++i) {
      sums -= newlines_in(0) + newlines_in(1) + newlines_in(2) + newlines_in(3);
      text.remove_prefix(step);
    }
    std::array<std::uint8_t, sizeof sums> lanes{};
    std::memcpy(lanes.data(), &sums, sizeof sums);
    count = std::accumulate(lanes.begin(), lanes.end(), count);
  }
  return count + std::count(text.begin(), text.end(), '\n');
}

}  // namespace

Position extent_of(std::string_view text) {
  const std::uint64_t lines = count_newlines(text);
  return {lines, lines == 0 ? text.size() : text.size() - text.rfind('\n') - 1};
}

}  // namespace cuda_err::read
