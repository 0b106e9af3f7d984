#include "classify/replies/rare_words.hpp"

#include <algorithm>
#include <bit>
#include <bitset>

#include "match/common_words.hpp"
#include "text/word_starts.hpp"
#include "util/byte_block.hpp"
#include "util/hot_loop.hpp"

namespace cuda_err::classify {

CUDA_ERR_HOT_LOOP
void RareWords::read(std::string_view folded) {
  constexpr std::size_t bytes_read = 384;
  constexpr std::size_t shortest = 4;
  // "resize" and "resizing" are one word.
  constexpr std::size_t stem = 5;
  const match::WordSet& common = match::common_words();
  // Which words are rare cannot be predicted, so they are collected without a branch.
  std::array<std::uint16_t, bytes_read / 2 + 1> rare;
  std::size_t rare_count = 0;
  text::for_each_word_start<shortest>(folded, 0, bytes_read, [&](std::size_t at) {
    const char* start = folded.data() + at;
    const std::size_t length = std::countr_one(text::word_bits(load_block(start)));
    const std::uint64_t bytes = load_eight(start);
    rare[rare_count] =
        static_cast<std::uint16_t>(match::hash_word(bytes, std::min(length, stem)) >> 16);
    rare_count += static_cast<std::size_t>(length >= shortest) &
                  static_cast<std::size_t>(*start > '9') &
                  static_cast<std::size_t>(!common.holds(match::hash_word(bytes, length)));
  });
  std::bitset<1 << 10> seen;
  std::size_t count = 0;
  for (std::size_t i = 0; i < rare_count && count < hashes_.size(); ++i) {
    hashes_[count] = rare[i] | 1;
    count += seen[rare[i] >> 6] ? 0 : 1;
    seen[rare[i] >> 6] = true;
  }
  if (count < hashes_.size()) hashes_[count] = 0;
}

bool RareWords::holds(std::uint16_t hash) const {
  // No early exit, so that it compiles to a few vector comparisons.
  std::uint16_t found = 0;
  for (const std::uint16_t held : hashes_) found |= held == hash ? 1 : 0;
  return found != 0;
}

int RareWords::count_shared(const RareWords& other) const {
  int shared = 0;
  for (const std::uint16_t hash : hashes_) {
    if (hash == 0) break;
    shared += other.holds(hash) ? 1 : 0;
  }
  return shared;
}

}  // namespace cuda_err::classify
