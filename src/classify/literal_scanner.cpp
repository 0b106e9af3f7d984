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

using text::load_eight;

constexpr std::array<std::size_t, 3> key_sizes = {8, 5, 3};
constexpr std::size_t filter_size = 1 << 16;
constexpr std::size_t filter_words = filter_size / 64;
constexpr int bucket_bits = 14;

constexpr std::uint64_t mix(std::uint64_t bytes) { return bytes * 0x9E3779B97F4A7C15; }

/// The low bytes of a product depend only on the low bytes of its factors, so one multiplication
/// hashes a word's keys of every size.
constexpr std::size_t filter_slot(std::uint64_t mixed, std::size_t key_size) {
  return (mixed >> (8 * key_size - 16)) % filter_size;
}

constexpr std::uint64_t bucket_of(std::uint64_t key) { return mix(key) >> (64 - bucket_bits); }

constexpr std::uint64_t first_bytes(std::uint64_t bytes, std::size_t count) {
  return bytes & (~std::uint64_t{0} >> (64 - 8 * count));
}

/// For each length up to 16, a mask of that many bytes less `skipped`, within eight.
constexpr std::array<std::uint64_t, 17> masks_by_length(std::size_t skipped) {
  std::array<std::uint64_t, 17> masks{};
  for (std::size_t length = skipped + 1; length < masks.size(); ++length) {
    masks[length] = first_bytes(~std::uint64_t{0}, std::min<std::size_t>(length - skipped, 8));
  }
  return masks;
}
constexpr auto low_bytes = masks_by_length(0);
constexpr auto low_bytes_past_eight = masks_by_length(8);

constexpr bool is_wanted(Scope literal, Scope scan) {
  return literal == Scope::anywhere || literal == scan;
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

/// The rarest key, less a penalty for the literals that are filed under it already.
template <typename Crowding>
std::optional<KeyChoice> choose_key(const Literal& literal, Crowding crowding) {
  const std::string_view text = literal.text;
  std::optional<KeyChoice> best;
  int best_score = 0;
  for (std::size_t at = 0; at + key_sizes.back() <= text.size(); ++at) {
    if (!literal.has_word_start_at(at)) continue;
    KeyChoice choice{.offset = at};
    while (key_sizes[choice.table] > text.size() - at) ++choice.table;
    const std::size_t size = key_sizes[choice.table];
    std::memcpy(&choice.key, &text[at], size);
    const int score =
        key_rarity(text.substr(at), size) + 3 * static_cast<int>(size) - crowding(choice.key);
    if (!best || score > best_score) {
      best = choice;
      best_score = score;
    }
  }
  return best;
}

/// Hits come nearly in order, so each is moved back only a few places.
void insert_in_order(std::vector<Hit>& hits, Hit hit) {
  if (hits.empty() || hits.back().begin <= hit.begin) return hits.push_back(hit);
  auto place = hits.end();
  while (place != hits.begin() && std::prev(place)->begin > hit.begin) --place;
  hits.insert(place, hit);
}

}  // namespace

void LiteralScanner::file_entries(const std::vector<Entry>& unsorted) {
  for (auto& filter : filters_) filter.assign(key_sizes.size() * filter_words, 0);
  bucket_starts_.assign((1 << bucket_bits) + 1, 0);
  const auto key_of = [](const Entry& entry) {
    return entry.bytes[1] & low_bytes[key_sizes[entry.table]];
  };
  for (const Entry& entry : unsorted) {
    const std::size_t slot = filter_slot(mix(key_of(entry)), key_sizes[entry.table]);
    for (std::size_t scope = 0; scope < scope_count; ++scope) {
      if (is_wanted(entry.scope, static_cast<Scope>(scope))) {
        filters_[scope][entry.table * filter_words + slot / 64] |= std::uint64_t{1} << slot % 64;
      }
    }
    ++bucket_starts_[bucket_of(key_of(entry))];
  }
  std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
  // One to spare, so that an empty last bucket still has an entry to prefetch.
  entries_.resize(unsorted.size() + 1);
  for (const Entry& entry : unsorted) entries_[--bucket_starts_[bucket_of(key_of(entry))]] = entry;
}

bool LiteralScanner::can_find(const Literal& literal) {
  for (std::size_t at = 0; at + key_sizes.back() <= literal.text.size(); ++at) {
    if (literal.has_word_start_at(at)) return true;
  }
  return false;
}

LiteralScanner::LiteralScanner(std::vector<Literal> literals) : literals_(std::move(literals)) {
  std::vector<Entry> entries;
  entries.reserve(literals_.size());
  std::vector<int> filed(1 << bucket_bits);
  const auto crowding = [&](std::uint64_t key) { return std::min(filed[bucket_of(key)], 12); };
  for (std::uint32_t index = 0; index < literals_.size(); ++index) {
    const auto choice = choose_key(literals_[index], crowding);
    if (!choice) throw Error("'" + literals_[index].text + "' is too short to look for");
    ++filed[bucket_of(choice->key)];
    const Literal& literal = literals_[index];
    const std::size_t before = std::min<std::size_t>(choice->offset, 8);
    const auto near = std::string_view(literal.text).substr(choice->offset - before, before + 16);
    Entry entry{.literal = index,
                .tag = literal.tag,
                .size = static_cast<std::uint32_t>(literal.text.size()),
                .key_offset = static_cast<std::uint32_t>(choice->offset),
                .bytes_before = static_cast<std::uint8_t>(before),
                .bytes_from_key = static_cast<std::uint8_t>(near.size() - before),
                .table = static_cast<std::uint8_t>(choice->table),
                .channel = literal.channel,
                .scope = literal.scope,
                .starts_word = literal.starts_word,
                .ends_word = literal.ends_word};
    std::memcpy(reinterpret_cast<char*>(entry.bytes.data()) + 8 - before, near.data(), near.size());
    entries.push_back(entry);
  }
  file_entries(entries);
}

void LiteralScanner::scan(const text::Document& document, Scope scope, Hits& hits) const {
  for (auto& channel : hits.by_channel) channel.clear();
  const std::uint64_t* filter = filters_[static_cast<std::size_t>(scope)].data();
  // Whether a word passes a filter cannot be predicted, so those that do are first collected
  // without a branch, a stretch of text at a time.
  constexpr std::size_t stretch = 1024;
  // Each is an offset in the stretch, above a bit for each table whose filter the word passed.
  std::array<std::uint16_t, stretch / 2 + 1> passed;
  std::array<Probe, key_sizes.size() * stretch / 2> probes;
  const std::string_view text = document.folded;
  for (std::size_t begin = 0; begin < text.size(); begin += stretch) {
    std::size_t count = 0;
    text::for_each_word_start(text, begin, begin + stretch, [&](std::size_t at) {
      const std::uint64_t mixed = mix(load_eight(text.data() + at));
      std::uint64_t tables = 0;
#pragma GCC unroll 3
      for (std::size_t i = 0; i < key_sizes.size(); ++i) {
        const std::size_t slot = filter_slot(mixed, key_sizes[i]);
        tables |= (filter[i * filter_words + slot / 64] >> slot % 64 & 1) << i;
      }
      passed[count] = static_cast<std::uint16_t>((at - begin) << key_sizes.size() | tables);
      count += tables != 0 ? 1 : 0;
    });
    // Parsing has pushed the tables out of the cache. Each step asks for what the next one reads,
    // so that the waits for all the words overlap.
    std::size_t probe_count = 0;
    for (const unsigned word : std::span(passed).first(count)) {
      const std::size_t at = begin + (word >> key_sizes.size());
      for (unsigned tables = word % (1 << key_sizes.size()); tables != 0; tables &= tables - 1) {
        const int table = std::countr_zero(tables);
        const std::uint64_t key = load_eight(text.data() + at) & low_bytes[key_sizes[table]];
        const std::uint32_t* bucket = &bucket_starts_[bucket_of(key)];
        __builtin_prefetch(bucket);
        probes[probe_count++] = {bucket, static_cast<std::uint32_t>(table),
                                 static_cast<std::uint32_t>(at)};
      }
    }
    for (const Probe& probe : std::span(probes).first(probe_count)) {
      const Entry* first = entries_.data() + probe.bucket[0];
      __builtin_prefetch(first);
      __builtin_prefetch(&first->ends_word);
    }
    for (const Probe& probe : std::span(probes).first(probe_count)) {
      compare(probe, text, scope, hits);
    }
  }
}

inline void LiteralScanner::compare(Probe probe, std::string_view text, Scope scope,
                                    Hits& hits) const {
  const auto [bucket, table, at] = probe;
  const char* key = text.data() + at;
  const std::uint64_t before = at >= 8  ? load_eight(key - 8)
                               : at > 0 ? load_eight(text.data()) << 8 * (8 - at)
                                        : 0;
  const std::uint64_t here = load_eight(key);
  const std::uint64_t after = load_eight(key + 8);
  for (const Entry& entry : std::span(entries_).subspan(bucket[0], bucket[1] - bucket[0])) {
    const std::uint64_t differs =
        ((before & ~low_bytes[8 - entry.bytes_before]) ^ entry.bytes[0]) |
        ((here & low_bytes[entry.bytes_from_key]) ^ entry.bytes[1]) |
        ((after & low_bytes_past_eight[entry.bytes_from_key]) ^ entry.bytes[2]);
    if (differs != 0) continue;
    // A bucket may be reached by two of a word's keys, but each entry is filed under one.
    if (entry.table != table || entry.key_offset > at || !is_wanted(entry.scope, scope)) continue;
    const std::size_t begin = at - entry.key_offset;
    const std::size_t end = begin + entry.size;
    if (end > text.size()) continue;
    if (entry.starts_word && entry.key_offset > 0 && begin > 0 && is_alnum(text[begin - 1]))
      continue;
    if (entry.ends_word && end < text.size() && is_alnum(text[end])) continue;
    const bool is_compared = entry.size == entry.bytes_before + entry.bytes_from_key;
    if (!is_compared && !text.substr(begin).starts_with(literals_[entry.literal].text)) continue;
    insert_in_order(
        hits.by_channel[static_cast<std::size_t>(entry.channel)],
        {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end), entry.tag});
  }
}

}  // namespace cuda_err::classify
