#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "text/byte_block.hpp"

namespace cuda_err::text {

/// A bit for each of the 64 bytes at `folded` that is a lower-case letter or a digit.
inline std::uint64_t word_bits(const char* folded) {
  std::uint64_t bits = 0;
#pragma GCC unroll 4
  for (std::size_t at = 0; at < 64; at += block_size) {
    const ByteBlock block = load_block(folded + at);
    const ByteBlock in_word = ((block >= 'a') & (block <= 'z')) | ((block >= '0') & (block <= '9'));
    bits |= std::uint64_t{to_bits(in_word)} << at;
  }
  return bits;
}

/// Calls `visit` with the offset of each word in a Document's folded text, which is padded.
template <typename Visit>
void for_each_word_start(std::string_view folded, Visit visit) {
  std::uint64_t after_word = 0;
  for (std::size_t base = 0; base < folded.size(); base += 64) {
    const std::uint64_t in_word = word_bits(folded.data() + base);
    std::uint64_t starts = in_word & ~(in_word << 1 | after_word);
    after_word = in_word >> 63;
    for (; starts != 0; starts &= starts - 1) visit(base + std::countr_zero(starts));
  }
}

}  // namespace cuda_err::text
