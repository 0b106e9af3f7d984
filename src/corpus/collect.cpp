#include "corpus/collect.hpp"

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "corpus/categories.hpp"
#include "read/reader.hpp"
#include "util/hash.hpp"

namespace cuda_err::corpus {
namespace {

/// One thread's end of the reader: it reduces each post to facts and drops its text.
class Collector final : public read::Sink {
 public:
  Collector(const classify::Classifier& classifier, UnmergedTopics& unmerged,
            CollectedBodies* bodies)
      : classifier_(classifier), unmerged_(unmerged), bodies_(bodies) {}

  void topic(forum::TopicRecord record, std::span<const forum::PostRecord> records,
             std::size_t file) override {
    TopicSnapshot snapshot = {std::move(record)};
    snapshot.post_count = static_cast<std::int32_t>(records.size());
    std::vector<Post> posts;
    posts.reserve(records.size());
    for (const forum::PostRecord& post : records) {
      const Revision revision = {.updated_at = post.updated_at.value_or(Timestamp::min()),
                                 .views = snapshot.views(),
                                 .text_hash = static_cast<std::uint32_t>(hash_bytes(post.body)),
                                 .file = static_cast<std::uint32_t>(file),
                                 .has_text = !post.body.empty() || !post.head.by_person,
                                 .is_html = post.markup == forum::Markup::html,
                                 .has_likes = post.has_likes};
      posts.push_back({.head = post.head, .revision = revision});
      snapshot.last_update = std::max(snapshot.last_update, revision.updated_at);
      snapshot.has_question = snapshot.has_question || post.head.number == 1;
    }
    waiting_.push_back({std::move(snapshot), records, std::move(posts)});
  }

  /// Questions mostly need the rules and replies the lexicon, and the cache cannot hold both.
  void end_batch() override {
    for (const bool is_question : {true, false}) {
      for (auto& [snapshot, records, posts] : waiting_) {
        for (std::size_t i = 0; i < posts.size(); ++i) {
          if (!posts[i].head.by_person || (posts[i].head.number == 1) != is_question) continue;
          posts[i].facts = classifier_.classify_post(records[i], snapshot.head.id);
          if (bodies_ != nullptr) bodies_->add(snapshot.head.id, posts[i], records[i].body);
        }
      }
    }
    for (Waiting& topic : waiting_)
      unmerged_.add(std::move(topic.snapshot), std::move(topic.posts));
    waiting_.clear();
  }

  void category(forum::CategoryRecord category) override { categories_.add(std::move(category)); }

  const Categories& categories() const { return categories_; }

 private:
  struct Waiting {
    TopicSnapshot snapshot;
    std::span<const forum::PostRecord> records;
    std::vector<Post> posts;
  };

  classify::Classifier classifier_;
  UnmergedTopics& unmerged_;
  CollectedBodies* bodies_;
  std::vector<Waiting> waiting_;
  Categories categories_;
};

}  // namespace

void collect(std::span<const read::InputFile> files, const read::ReadOptions& options,
             const classify::Classifier& classifier, UnmergedTopics& unmerged,
             CollectedBodies* bodies, Corpus& corpus) {
  std::vector<std::unique_ptr<Collector>> collectors(std::max(options.threads, 1U));
  corpus.input = read::read_records(files, options, [&](std::size_t thread) -> read::Sink& {
    return *(collectors[thread] = std::make_unique<Collector>(classifier, unmerged, bodies));
  });
  Categories categories;
  for (const auto& collector : collectors) {
    if (collector) categories.add(collector->categories());
  }
  corpus.category_names = categories.distinct_names();
  corpus.bare_category_names = categories.bare_names();
}

}  // namespace cuda_err::corpus
