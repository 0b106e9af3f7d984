#pragma once

// One pass over a text finds the literals of all rules and cues at once.
//
// Looking at every byte costs too much, so the scan looks only where a word starts: at a letter or
// digit that follows any other byte (`_` too). Each literal is filed under the bytes at one of its
// own word starts, and compared in full when those bytes turn up.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/document.hpp"
#include "util/ascii.hpp"

namespace cuda_err::classify {

/// Who asked for a literal; each gets its hits apart from the others'.
enum class Channel : std::uint8_t { rule, environment, cue, fix };
constexpr std::size_t channel_count = 4;

/// Where a literal is of use. A scan skips the literals that its kind of text has no use for.
enum class Scope : std::uint8_t { anywhere, titles, replies };
constexpr std::size_t scope_count = 3;

struct Literal {
  /// In folded form: lower case, with single spaces.
  std::string text;
  Channel channel = Channel::rule;
  /// The owner's number for it, handed back with each hit. Several literals may share one.
  std::uint32_t tag = 0;
  /// Found only where no letter or digit stands just before it, or just after it.
  bool starts_word = false;
  bool ends_word = false;
  Scope scope = Scope::anywhere;

  /// True if a word starts at this byte wherever the literal is found.
  bool has_word_start_at(std::size_t at) const {
    return is_alnum(text[at]) && (at == 0 ? starts_word : !is_alnum(text[at - 1]));
  }
};

struct Hit {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t tag = 0;
};

/// Each channel's hits, overlapping ones too, in order of `begin`.
struct Hits {
  std::array<std::vector<Hit>, channel_count> by_channel;

  std::span<const Hit> operator[](Channel channel) const {
    return by_channel[static_cast<std::size_t>(channel)];
  }
};

/// Immutable once built, so threads may share it.
class LiteralScanner {
 public:
  /// True if the literal has a sure word start with three or more bytes from there on. Eight or
  /// more make it cheaper to look for.
  static bool can_find(const Literal& literal);

  /// Requires can_find() of each.
  explicit LiteralScanner(std::vector<Literal> literals);

  /// Replaces `hits` with every place in `document.folded` where a literal stands whose scope is
  /// `scope` or Scope::anywhere.
  void scan(const text::Document& document, Scope scope, Hits& hits) const;

 private:
  /// A literal under its key, which stands `key_offset` into it. It repeats what a hit needs, with
  /// the literal's bytes from 8 before the key's start to 16 after, so that few comparisons have to
  /// reach for the literal itself.
  struct Entry {
    std::array<std::uint64_t, 3> bytes{};
    std::uint32_t literal = 0;
    std::uint32_t tag = 0;
    std::uint32_t size = 0;
    std::uint32_t key_offset = 0;
    std::uint8_t bytes_before = 0;
    std::uint8_t bytes_from_key = 0;
    std::uint8_t table = 0;  ///< which size of key
    Channel channel = Channel::rule;
    Scope scope = Scope::anywhere;
    bool starts_word = false;
    bool ends_word = false;
  };

  /// A word that may be a key of one size.
  struct Probe {
    const std::uint32_t* bucket;  ///< in bucket_starts_
    std::uint32_t table;
    std::uint32_t at;
  };

  void file_entries(const std::vector<Entry>& unsorted);
  void compare(Probe probe, std::string_view text, Scope scope, Hits& hits) const;

  std::vector<Literal> literals_;
  /// For each size of key, a bit for each hash, which turns most words away. Bytes in place of bits
  /// would not stay in the first-level cache.
  std::array<std::vector<std::uint64_t>, scope_count> filters_;
  /// The entries whose keys' hashes share their top bits lie together.
  std::vector<std::uint32_t> bucket_starts_;
  std::vector<Entry> entries_;
};

}  // namespace cuda_err::classify
