#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "corpus/topic.hpp"
#include "read/record.hpp"

namespace cuda_err::corpus {

/// One record's word on its topic.
struct Scrape : read::TopicRecord {
  Timestamp last_update = Timestamp::min();  ///< of its posts
  std::int32_t post_count = 0;
  bool has_question = false;

  /// In the form that a Revision keeps.
  std::int32_t views() const;
};

/// A total order: by views, then by signs of being the later scrape, then by content.
bool outranks(const Scrape& a, const Scrape& b);

/// All that the records of one topic held, in no order.
struct Draft {
  Scrape scrape;
  std::vector<Scrape> more_scrapes;
  std::vector<Post> copies;
};

/// Where a post was seen. Copies of one post have the same hash in any topic.
struct Sighting {
  std::uint32_t hash = 0;
  std::uint32_t draft = 0;
  std::int32_t number = 0;

  auto operator<=>(const Sighting&) const = default;
};

std::uint32_t sighting_hash(const read::PostHead& post);

/// Gathers records by topic. Any thread may add; the rest is for when all are done.
class Drafts {
 public:
  void add(Scrape scrape, std::vector<Post> posts);

  std::deque<Draft>& all() { return drafts_; }
  /// Ends the gathering, and gives the sightings of the posts that have an id and both times.
  std::deque<Sighting> close();

 private:
  std::mutex mutex_;
  std::unordered_map<std::int64_t, std::uint32_t> index_of_topic_;
  std::deque<Draft> drafts_;
  std::deque<Sighting> sightings_;
};

}  // namespace cuda_err::corpus
