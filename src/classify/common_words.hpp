#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <string_view>

namespace cuda_err::classify {

/// A quick hash of a word's length and first eight bytes, given as a little-endian number whose
/// bytes past the word's end do not matter. `length` is not 0.
constexpr std::uint32_t hash_word(std::uint64_t bytes, std::size_t length) {
  bytes &= ~std::uint64_t{0} >> (64 - 8 * std::min<std::size_t>(length, 8));
  return static_cast<std::uint32_t>(((bytes + (length << 56)) * 0x9E3779B97F4A7C15) >> 32);
}

std::uint32_t hash_word(std::string_view word);

/// The words, in lower case, that turn up in posts on any subject. It keeps a bit for each hash,
/// so about one other word in two hundred passes for one.
class CommonWords {
 public:
  static const CommonWords& all();

  bool holds(std::uint32_t word_hash) const { return bits_[word_hash >> dropped_bits]; }

 private:
  CommonWords();

  static constexpr int dropped_bits = 15;
  std::bitset<1 << (32 - dropped_bits)> bits_;
};

inline bool is_common_word(std::string_view word) {
  return CommonWords::all().holds(hash_word(word));
}

}  // namespace cuda_err::classify
