#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "read/bytes.hpp"
#include "read/position.hpp"
#include "read/record.hpp"

namespace cuda_err::read {

/// What some text held.
struct Tally {
  std::uint64_t records = 0;
  std::uint64_t categories = 0;
  std::uint64_t posts_without_text = 0;
  std::uint64_t passed_over = 0;  ///< records without posts
  std::uint64_t listed_topics = 0;
  std::uint64_t saved_errors = 0;
  std::uint64_t empty_wrappers = 0;
  std::uint64_t other_values = 0;  ///< all but records and lists

  void operator+=(const Tally& more) {
    records += more.records;
    categories += more.categories;
    posts_without_text += more.posts_without_text;
    passed_over += more.passed_over;
    listed_topics += more.listed_topics;
    saved_errors += more.saved_errors;
    empty_wrappers += more.empty_wrappers;
    other_values += more.other_values;
  }
};

/// The records of one chunk, held until the chunk is proved.
struct Batch {
  struct Topic {
    TopicRecord record;
    std::size_t post_count = 0;
    std::size_t avatar_bytes = 0;
  };

  std::vector<Topic> topics;
  /// Each topic's in turn. Their bodies are set on delivery, since `text` moves as it grows.
  std::vector<PostRecord> posts;
  std::vector<std::size_t> body_bytes;
  /// For each topic in turn, the bodies of its posts and then its avatar path.
  Bytes text;
  std::vector<CategoryRecord> categories;
  std::vector<Damage> damage;
  Tally tally;

  void clear() {
    topics.clear();
    posts.clear();
    body_bytes.clear();
    text.clear();
    categories.clear();
    damage.clear();
    tally = {};
  }
};

}  // namespace cuda_err::read
