#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "util/hash.hpp"

namespace cuda_err::lexicon {

/// Up to eight bytes of text as a number, the first byte lowest.
using Word = std::uint64_t;

constexpr Word to_word(std::string_view text) {
  Word word = 0;
  for (std::size_t i = std::min(text.size(), sizeof word); i-- > 0;) {
    word = word << 8 | static_cast<unsigned char>(text[i]);
  }
  return word;
}

/// What a weight is learned for: a word, or a word after another or after a mark such as `[not]`.
struct Term {
  Word before = 0;
  Word word = 0;

  bool operator==(const Term&) const = default;
  constexpr bool operator<(const Term& other) const {
    return before != other.before ? before < other.before : word < other.word;
  }
};

/// Every text holds it once, so its weight is a model's intercept.
inline constexpr Term base_term = {.word = to_word("[base]")};

/// Its top bits are the best.
constexpr std::uint64_t hash_term(Term term) {
  const std::uint64_t mixed = term.before * golden_ratio + term.word;
  return (mixed ^ mixed >> 29) * golden_ratio;
}

struct TermHash {
  std::size_t operator()(Term term) const { return hash_term(term) >> 32; }
};

/// As in a weight file, such as "it works".
std::string spell(Term term);

/// Throws Error for what spell() never gives.
Term parse_term(std::string_view text);

}  // namespace cuda_err::lexicon
