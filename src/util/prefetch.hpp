#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>

namespace cuda_err {

/// Asks for the start of a string or vector that is soon to be read, and has left the cache.
template <typename Values>
[[gnu::always_inline]] inline void prefetch(const Values& values) {
  constexpr std::size_t line_bytes = 64;
  constexpr std::size_t most_bytes = 2048;
  const auto* first = reinterpret_cast<const char*>(std::data(values));
  const std::size_t bytes = std::min(std::size(values) * sizeof *std::data(values), most_bytes);
  for (std::size_t at = 0; at < bytes; at += line_bytes) __builtin_prefetch(first + at);
  if (bytes > 0) __builtin_prefetch(first + bytes - 1);
  // GCC takes a function that only prefetches for one without effect, and drops the calls to it.
  asm volatile("");
}

}  // namespace cuda_err
