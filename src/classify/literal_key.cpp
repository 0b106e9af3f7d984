#include "classify/literal_key.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <string_view>

#include "classify/common_words.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"

namespace cuda_err::classify {
namespace {

/// The offsets below this one leave room for a key.
std::size_t end_of_offsets(const Literal& literal) {
  const std::size_t size = literal.text.size();
  if (size < short_key || size > std::numeric_limits<std::uint16_t>::max()) return 0;
  return std::min<std::size_t>(size - short_key + 1, std::numeric_limits<std::uint8_t>::max());
}

LiteralKey key_at(std::string_view text, std::size_t offset) {
  const std::size_t rest = text.size() - offset;
  const std::size_t size = rest >= long_key     ? long_key
                           : rest >= middle_key ? middle_key
                                                : short_key;
  LiteralKey key{.offset = static_cast<std::uint8_t>(offset),
                 .size = static_cast<std::uint8_t>(size)};
  std::memcpy(&key.bytes, &text[offset], size);
  return key;
}

/// Guesses how seldom the key turns up: bytes of uncommon words count most.
int key_rarity(std::string_view from_key, std::size_t key_size) {
  int score = 3 * static_cast<int>(key_size);
  for (std::size_t at = 0; at < key_size;) {
    std::size_t end = at;
    while (end < from_key.size() && is_alnum(from_key[end])) ++end;
    const bool is_common = end == at || is_frequent_word(from_key.substr(at, end - at));
    // The end of a long word tells little that its start has not; a further word tells more.
    score += static_cast<int>(std::min(end, key_size) - at) * (is_common ? 1 : 3) + 2;
    at = end + 1;
  }
  return score;
}

}  // namespace

bool has_key(const Literal& literal) {
  for (std::size_t at = 0; at < end_of_offsets(literal); ++at) {
    if (literal.has_word_start_at(at)) return true;
  }
  return false;
}

std::vector<LiteralKey> choose_keys(const std::vector<Literal>& literals) {
  constexpr int hash_bits = 15;
  constexpr std::uint8_t worst_crowding = 12;
  std::vector<std::uint8_t> crowding(1 << hash_bits);
  const auto crowding_of = [&](const LiteralKey& key) -> std::uint8_t& {
    return crowding[key.bytes * golden_ratio >> (64 - hash_bits)];
  };
  std::vector<LiteralKey> keys;
  keys.reserve(literals.size());
  for (const Literal& literal : literals) {
    const std::string_view text = literal.text;
    LiteralKey& best = keys.emplace_back();
    int best_score = std::numeric_limits<int>::min();
    for (std::size_t at = 0, end = end_of_offsets(literal); at < end; ++at) {
      if (!literal.has_word_start_at(at)) continue;
      const LiteralKey key = key_at(text, at);
      const int score = key_rarity(text.substr(at), key.size) - crowding_of(key);
      if (score <= best_score) continue;
      best = key;
      best_score = score;
    }
    if (best.size == 0) throw Error("'" + literal.text + "' is too short to look for");
    if (crowding_of(best) < worst_crowding) ++crowding_of(best);
  }
  return keys;
}

}  // namespace cuda_err::classify
