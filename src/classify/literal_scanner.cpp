#include "classify/literal_scanner.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <optional>

#include "classify/common_words.hpp"
#include "text/word_starts.hpp"
#include "util/ascii.hpp"
#include "util/error.hpp"

namespace cuda_err::classify {
namespace {

static_assert(std::endian::native == std::endian::little, "keys are masked as little-endian");

constexpr std::array<std::size_t, 3> key_sizes = {8, 5, 3};
constexpr int filter_bits = 16;
constexpr int bucket_bits = 13;

constexpr std::uint64_t hash_key(std::uint64_t key, int bits) {
  return (key * 0x9E3779B97F4A7C15) >> (64 - bits);
}

constexpr std::uint64_t first_bytes(std::uint64_t bytes, std::size_t count) {
  return bytes & (~std::uint64_t{0} >> (64 - 8 * count));
}

struct KeyChoice {
  std::size_t table = 0;
  std::size_t offset = 0;
  std::uint64_t key = 0;
};

/// Guesses how seldom `key` turns up: bytes of uncommon words count most.
int key_rarity(std::string_view from_key, std::size_t key_size) {
  int score = 0;
  for (std::size_t at = 0; at < key_size;) {
    std::size_t end = at;
    while (end < from_key.size() && is_alnum(from_key[end])) ++end;
    const bool is_common = end == at || is_common_word(from_key.substr(at, end - at));
    // The end of a long word tells little that its start has not; a further word tells more.
    score += static_cast<int>(std::min(end, key_size) - at) * (is_common ? 1 : 3) + 2;
    at = end + 1;
  }
  return score;
}

/// The rarest key, less a penalty for each literal that is filed under it already.
template <typename Crowding>
std::optional<KeyChoice> choose_key(const Literal& literal, Crowding crowding) {
  const std::string_view text = literal.text;
  std::optional<KeyChoice> best;
  int best_score = 0;
  for (std::size_t at = 0; at + key_sizes.back() <= text.size(); ++at) {
    const bool starts_word = at == 0 ? literal.starts_word : !is_alnum(text[at - 1]);
    if (!starts_word || !is_alnum(text[at])) continue;
    KeyChoice choice{.offset = at};
    while (key_sizes[choice.table] > text.size() - at) ++choice.table;
    const std::size_t size = key_sizes[choice.table];
    std::memcpy(&choice.key, &text[at], size);
    const int score =
        key_rarity(text.substr(at), size) + static_cast<int>(size) - crowding(choice.key);
    if (!best || score > best_score) {
      best = choice;
      best_score = score;
    }
  }
  return best;
}

/// Hits come nearly in order, so each is moved back only a few places.
void insert_in_order(std::vector<Hit>& hits, Hit hit) {
  auto place = hits.end();
  while (place != hits.begin() && std::prev(place)->begin > hit.begin) --place;
  hits.insert(place, hit);
}

}  // namespace

void LiteralScanner::KeyTable::build(const std::vector<Entry>& unsorted) {
  filter.assign((1 << filter_bits) / 64, 0);
  bucket_starts.assign((1 << bucket_bits) + 1, 0);
  for (const Entry& entry : unsorted) {
    const std::uint64_t bit = hash_key(entry.key, filter_bits);
    filter[bit / 64] |= std::uint64_t{1} << bit % 64;
    ++bucket_starts[hash_key(entry.key, bucket_bits)];
  }
  std::partial_sum(bucket_starts.begin(), bucket_starts.end(), bucket_starts.begin());
  entries.resize(unsorted.size());
  for (const Entry& entry : unsorted) {
    entries[--bucket_starts[hash_key(entry.key, bucket_bits)]] = entry;
  }
}

inline bool LiteralScanner::KeyTable::may_hold(std::uint64_t key) const {
  const std::uint64_t bit = hash_key(key, filter_bits);
  return (filter[bit / 64] >> bit % 64 & 1) != 0;
}

bool LiteralScanner::can_find(const Literal& literal) {
  return choose_key(literal, [](std::uint64_t) { return 0; }).has_value();
}

LiteralScanner::LiteralScanner(std::vector<Literal> literals) : literals_(std::move(literals)) {
  std::array<std::vector<Entry>, key_sizes.size()> entries;
  std::vector<int> filed(1 << bucket_bits);
  const auto crowding = [&](std::uint64_t key) { return filed[hash_key(key, bucket_bits)] / 2; };
  for (std::uint32_t index = 0; index < literals_.size(); ++index) {
    const auto choice = choose_key(literals_[index], crowding);
    if (!choice) throw Error("'" + literals_[index].text + "' is too short to look for");
    ++filed[hash_key(choice->key, bucket_bits)];
    entries[choice->table].push_back(
        {choice->key, index, static_cast<std::uint32_t>(choice->offset)});
  }
  for (std::size_t i = 0; i < tables_.size(); ++i) tables_[i].build(entries[i]);
}

void LiteralScanner::scan(const text::Document& document, Hits& hits) const {
  for (auto& channel : hits.by_channel) channel.clear();
  const std::string_view text = document.folded;
  text::for_each_word_start(text, [&](std::size_t at) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, text.data() + at, sizeof bytes);
#pragma GCC unroll 3
    for (std::size_t i = 0; i < key_sizes.size(); ++i) {
      const std::uint64_t key = first_bytes(bytes, key_sizes[i]);
      if (tables_[i].may_hold(key)) compare(tables_[i], key, text, at, hits);
    }
  });
}

void LiteralScanner::compare(const KeyTable& table, std::uint64_t key, std::string_view text,
                             std::size_t at, Hits& hits) const {
  const std::uint64_t bucket = hash_key(key, bucket_bits);
  for (std::uint32_t i = table.bucket_starts[bucket]; i < table.bucket_starts[bucket + 1]; ++i) {
    const Entry& entry = table.entries[i];
    if (entry.key != key || entry.key_offset > at) continue;
    const Literal& literal = literals_[entry.literal];
    const std::size_t begin = at - entry.key_offset;
    const std::size_t end = begin + literal.text.size();
    if (!text.substr(begin).starts_with(literal.text)) continue;
    if (literal.starts_word && begin > 0 && is_alnum(text[begin - 1])) continue;
    if (literal.ends_word && end < text.size() && is_alnum(text[end])) continue;
    insert_in_order(
        hits.by_channel[static_cast<std::size_t>(literal.channel)],
        {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end), literal.tag});
  }
}

}  // namespace cuda_err::classify
