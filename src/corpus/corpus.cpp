#include "corpus/corpus.hpp"

#include <algorithm>
#include <memory>
#include <mutex>
#include <tuple>
#include <utility>

#include "corpus/base_url.hpp"
#include "corpus/draft.hpp"
#include "corpus/merge.hpp"
#include "corpus/moved_posts.hpp"
#include "corpus/one_forum.hpp"
#include "read/reader.hpp"
#include "util/hash.hpp"
#include "util/parallel.hpp"
#include "util/prefetch.hpp"

namespace cuda_err::corpus {
namespace {

using Categories = std::map<std::int32_t, read::CategoryRecord>;

bool is_full(const classify::Classifier& classifier, unsigned threads) {
  return classifier.waiting_bytes() >= batch_bytes(std::size_t{4} << 20, threads);
}

/// Of two names for one category, the list that counts more topics is the later.
void keep_later(Categories& categories, read::CategoryRecord category) {
  read::CategoryRecord& kept = categories[category.id];
  if (std::tie(category.topic_count, category.name) > std::tie(kept.topic_count, kept.name)) {
    kept = std::move(category);
  }
}

/// One thread's end of the reader: it reduces each post to facts and drops its text.
class Collector final : public read::Sink {
 public:
  Collector(const classify::Classifier& classifier, Drafts& drafts, unsigned threads)
      : classifier_(classifier), drafts_(drafts), threads_(threads) {}

  void topic(read::TopicRecord record, std::span<const read::PostRecord> records,
             std::size_t file) override {
    Scrape scrape = {std::move(record)};
    scrape.post_count = static_cast<std::int32_t>(records.size());
    std::vector<Post> posts;
    posts.reserve(records.size());
    for (const read::PostRecord& post : records) {
      if (&post != &records.back()) prefetch((&post + 1)->body);
      const Revision revision = {.updated_at = post.updated_at.value_or(Timestamp::min()),
                                 .views = scrape.views(),
                                 .text_hash = static_cast<std::uint32_t>(hash_bytes(post.body)),
                                 .file = static_cast<std::uint32_t>(file),
                                 .has_text = !post.body.empty() || !post.head.by_person,
                                 .is_html = post.markup == read::Markup::html,
                                 .has_likes = post.has_likes};
      posts.push_back({.head = post.head, .revision = revision});
      if (post.head.by_person) classifier_.add_post(post, scrape.head.id, posts.back().facts);
      if (is_full(classifier_, threads_)) finish_waiting();
      scrape.last_update = std::max(scrape.last_update, revision.updated_at);
      scrape.has_question = scrape.has_question || post.head.number == 1;
    }
    waiting_.push_back({.scrape = std::move(scrape), .copies = std::move(posts)});
    if (waiting_.size() == most_waiting) finish_waiting();
  }

  void finish() override { finish_waiting(); }

  void category(read::CategoryRecord category) override {
    keep_later(categories_, std::move(category));
  }

  void avatar(std::string_view path) override { votes_.add(path); }

  void hand_over(Categories& categories, BaseUrlVotes& votes) {
    for (auto& [id, category] : categories_) keep_later(categories, std::move(category));
    votes.add(votes_);
  }

 private:
  static constexpr std::size_t most_waiting = 4096;

  void finish_waiting() {
    classifier_.finish();
    drafts_.add(waiting_);
    waiting_.clear();
  }

  classify::Classifier classifier_;
  /// Records whose posts the classifier may still write to.
  std::vector<Draft> waiting_;
  Drafts& drafts_;
  unsigned threads_;
  Categories categories_;
  BaseUrlVotes votes_;
};

void collect(std::span<const read::InputFile> files, const read::ReadOptions& options,
             const classify::Classifier& classifier, Drafts& drafts, Corpus& corpus) {
  std::vector<std::unique_ptr<Collector>> collectors(std::max(options.threads, 1U));
  corpus.input = read::read_records(files, options, [&](std::size_t thread) -> read::Sink& {
    return *(collectors[thread] = std::make_unique<Collector>(classifier, drafts, options.threads));
  });
  Categories categories;
  BaseUrlVotes votes;
  for (const auto& collector : collectors) {
    if (collector) collector->hand_over(categories, votes);
  }
  for (auto& [id, category] : categories) corpus.category_names[id] = std::move(category.name);
  corpus.base_url = votes.winner();
}

/// Moves each topic once, where std::sort would move it a dozen times.
void sort_by_id(std::vector<Topic>& topics) {
  std::vector<std::pair<std::int64_t, std::size_t>> order(topics.size());
  for (std::size_t i = 0; i < topics.size(); ++i) order[i] = {topics[i].head.id, i};
  std::sort(order.begin(), order.end());
  std::vector<std::size_t> cycle;
  for (std::size_t start = 0; start < topics.size(); ++start) {
    cycle.clear();
    for (std::size_t at = start; order[at].second != at; at = std::exchange(order[at].second, at)) {
      cycle.push_back(at);
    }
    if (cycle.empty()) continue;
    Topic displaced = std::move(topics[start]);
    for (std::size_t i = 0; i + 1 < cycle.size(); ++i) {
      if (i + 8 < cycle.size()) prefetch(std::span(topics).subspan(cycle[i + 8], 1));
      topics[cycle[i]] = std::move(topics[cycle[i + 1]]);
    }
    topics[cycle.back()] = std::move(displaced);
  }
}

/// A block at a time, so that the drafts and the topics are never both held whole.
void merge_drafts(Drafts& drafts, unsigned threads, Corpus& corpus) {
  std::mutex newest_post_mutex;
  corpus.topics.reserve(drafts.size());
  for (Drafts::Block& taken : drafts.take_blocks()) {
    Drafts::Block block = std::move(taken);
    const std::size_t first = corpus.topics.size();
    corpus.topics.resize(first + block.size());
    parallel_for_runs(block.size(), 256, threads, [&](std::size_t begin, std::size_t end) {
      std::optional<Timestamp> newest;
      for (std::size_t i = begin; i < end; ++i) {
        if (i + 2 < end) prefetch(block[i + 2].copies);
        auto [topic, newest_post] = merge(std::move(block[i]));
        corpus.topics[first + i] = std::move(topic);
        newest = std::max(newest, newest_post);
      }
      const std::lock_guard lock(newest_post_mutex);
      corpus.newest_post = std::max(corpus.newest_post, newest);
    });
  }
}

/// Only now is it known which of a topic's titles stands.
void classify_titles(const classify::Classifier& shared, unsigned threads,
                     std::span<Topic> topics) {
  constexpr std::size_t titles_in_a_batch = 4096;
  parallel_for_runs(topics.size(), titles_in_a_batch, threads,
                    [&](std::size_t begin, std::size_t end) {
                      classify::Classifier classifier(shared);
                      for (std::size_t i = begin; i < end; ++i) {
                        if (i + 4 < end) {
                          prefetch(topics.subspan(i + 4, 1));
                          prefetch(topics[i + 2].head.title);
                        }
                        classifier.add_title(topics[i].head.title, topics[i].title_facts);
                        if (is_full(classifier, threads)) classifier.finish();
                      }
                      classifier.finish();
                    });
}

}  // namespace

Corpus load_corpus(const read::ReadOptions& options, const classify::Classifier& classifier) {
  const std::vector<read::InputFile> files = read::list_files(options.inputs);
  Corpus corpus;
  Drafts drafts;
  collect(files, options, classifier, drafts, corpus);
  check_one_forum(drafts, files);
  mark_moved_posts(drafts);
  merge_drafts(drafts, options.threads, corpus);
  classify_titles(classifier, options.threads, corpus.topics);
  sort_by_id(corpus.topics);
  return corpus;
}

}  // namespace cuda_err::corpus
