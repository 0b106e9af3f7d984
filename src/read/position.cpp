#include "read/position.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

namespace cuda_err::read {
namespace {

/// Every byte of the input passes through here, and compilers do not vectorise std::count at -O2.
std::uint64_t count_newlines(std::string_view text) {
  using Lanes = signed char __attribute__((vector_size(16)));
  constexpr std::size_t step = 4 * sizeof(Lanes);
  constexpr int steps_before_overflow = 31;
  const auto newlines_in = [&](std::size_t quarter) {
    Lanes bytes;
    std::memcpy(&bytes, text.data() + quarter * sizeof bytes, sizeof bytes);
    return bytes == '\n';  // -1 in each lane that matches
  };
  std::uint64_t count = 0;
  while (text.size() >= step) {
    Lanes sums = {};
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
