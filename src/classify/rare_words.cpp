#include "classify/rare_words.hpp"

#include <algorithm>
#include <bit>

#include "classify/common_words.hpp"
#include "text/byte_block.hpp"
#include "text/word_starts.hpp"
#include "util/ascii.hpp"

namespace cuda_err::classify {

RareWords::RareWords(std::string_view folded) {
  constexpr std::size_t bytes_read = 512;
  constexpr std::size_t shortest = 4;
  // "resize" and "resizing" are one word.
  constexpr std::size_t stem = 5;
  std::size_t count = 0;
  text::for_each_word_start(folded.substr(0, bytes_read), [&](std::size_t at) {
    const char* start = folded.data() + at;
    const std::size_t length = std::countr_one(text::word_bits(text::load_block(start)));
    if (length < shortest || count == hashes_.size() || is_digit(*start)) return;
    if (is_common_word({start, length})) return;
    const auto hash = static_cast<std::uint16_t>(hash_word({start, std::min(length, stem)}) >> 16);
    if (!holds(hash)) hashes_[count++] = hash;
  });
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
