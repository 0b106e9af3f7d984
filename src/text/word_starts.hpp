#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

#include "util/ascii.hpp"
#include "util/byte_block.hpp"

namespace cuda_err::text {

/// A bit for each byte that is a lower-case letter or a digit.
inline std::uint32_t word_bits(ByteBlock block) {
  return to_bits(is_within(block, 'a', 'z') | is_within(block, '0', '9'));
}

/// Calls `visit` with the offset of each word that starts in [begin, end) of a Document's folded
/// text, which is padded. It reads 64 bytes at a time, and so may go up to 63 past `end`.
/// Most words of fewer than `Shortest` bytes are skipped.
template <int Shortest = 1, typename Visit>
void for_each_word_start(std::string_view folded, std::size_t begin, std::size_t end, Visit visit) {
  std::uint64_t after_word = is_alnum(*(folded.data() + begin - 1)) ? 1 : 0;
  for (std::size_t base = begin; base < std::min(end, folded.size()); base += 64) {
    std::uint64_t in_word = 0;
#pragma GCC unroll 4
    for (std::size_t at = 0; at < 64; at += block_size) {
      in_word |= std::uint64_t{word_bits(load_block(folded.data() + base + at))} << at;
    }
    std::uint64_t starts = in_word & ~(in_word << 1 | after_word);
    for (int i = 1; i < Shortest; ++i) starts &= ~(~in_word >> i);
    after_word = in_word >> 63;
    for (; starts != 0; starts &= starts - 1) visit(base + std::countr_zero(starts));
  }
}

}  // namespace cuda_err::text
