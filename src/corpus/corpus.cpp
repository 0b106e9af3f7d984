#include "corpus/corpus.hpp"

#include <algorithm>
#include <memory>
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

namespace cuda_err::corpus {
namespace {

using Categories = std::map<std::int32_t, read::CategoryRecord>;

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
  Collector(const classify::Classifier& classifier, Drafts& drafts)
      : classifier_(classifier), drafts_(drafts) {}

  void topic(read::TopicRecord record, std::span<const read::PostRecord> records,
             std::size_t file) override {
    Scrape scrape = {std::move(record)};
    scrape.post_count = static_cast<std::int32_t>(records.size());
    std::vector<Post> posts;
    posts.reserve(records.size());
    for (const read::PostRecord& post : records) {
      const Revision revision = {.updated_at = post.updated_at.value_or(Timestamp::min()),
                                 .views = scrape.views(),
                                 .text_hash = static_cast<std::uint32_t>(hash_bytes(post.body)),
                                 .file = static_cast<std::uint32_t>(file),
                                 .has_text = !post.body.empty() || !post.head.by_person,
                                 .is_html = post.markup == read::Markup::html,
                                 .has_likes = post.has_likes};
      posts.push_back(
          {post.head,
           post.head.by_person ? classifier_.post(post, scrape.head.id) : classify::PostFacts(),
           revision});
      scrape.last_update = std::max(scrape.last_update, revision.updated_at);
      scrape.has_question = scrape.has_question || post.head.number == 1;
    }
    drafts_.add(std::move(scrape), std::move(posts));
  }

  void category(read::CategoryRecord category) override {
    keep_later(categories_, std::move(category));
  }

  void avatar(std::string_view path) override { votes_.add(path); }

  void hand_over(Categories& categories, BaseUrlVotes& votes) {
    for (auto& [id, category] : categories_) keep_later(categories, std::move(category));
    votes.add(votes_);
  }

 private:
  classify::Classifier classifier_;
  Drafts& drafts_;
  Categories categories_;
  BaseUrlVotes votes_;
};

void collect(std::span<const read::InputFile> files, const read::ReadOptions& options,
             const classify::Classifier& classifier, Drafts& drafts, Corpus& corpus) {
  std::vector<std::unique_ptr<Collector>> collectors(std::max(options.threads, 1U));
  corpus.input = read::read_records(files, options, [&](std::size_t thread) -> read::Sink& {
    return *(collectors[thread] = std::make_unique<Collector>(classifier, drafts));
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
  for (std::size_t start = 0; start < topics.size(); ++start) {
    if (order[start].second == start) continue;
    Topic displaced = std::move(topics[start]);
    std::size_t to = start;
    for (std::size_t from = 0; (from = std::exchange(order[to].second, to)) != start; to = from) {
      topics[to] = std::move(topics[from]);
    }
    topics[to] = std::move(displaced);
  }
}

/// Merges the drafts a block at a time, so that they and the topics are never both held whole.
class BlockMerger {
 public:
  BlockMerger(const classify::Classifier& classifier, std::size_t threads)
      : classifiers_(threads, classifier), newest_posts_(threads) {}

  void merge_into(std::vector<Topic>& topics, Drafts::Block block) {
    const std::size_t first = topics.size();
    const std::size_t shares = classifiers_.size();
    topics.resize(first + block.size());
    parallel_for(shares, shares, [&](std::size_t share) {
      std::optional<Timestamp> newest = newest_posts_[share];
      for (std::size_t i = block.size() * share / shares; i < block.size() * (share + 1) / shares;
           ++i) {
        auto [topic, newest_post] = merge(std::move(block[i]));
        topic.title_facts = classifiers_[share].title(topic.head.title);
        topics[first + i] = std::move(topic);
        newest = std::max(newest, newest_post);
      }
      newest_posts_[share] = newest;
    });
  }

  std::optional<Timestamp> newest_post() const {
    return *std::max_element(newest_posts_.begin(), newest_posts_.end());
  }

 private:
  std::vector<classify::Classifier> classifiers_;
  std::vector<std::optional<Timestamp>> newest_posts_;
};

}  // namespace

Corpus load_corpus(const read::ReadOptions& options, const classify::Classifier& classifier) {
  const std::vector<read::InputFile> files = read::list_files(options.inputs);
  Corpus corpus;
  Drafts drafts;
  collect(files, options, classifier, drafts, corpus);
  check_one_forum(drafts, files);
  mark_moved_posts(drafts);

  constexpr std::size_t least_share = 256;
  const std::size_t worth_starting = std::min(drafts.size(), Drafts::block_size) / least_share;
  BlockMerger merger(
      classifier, std::max<std::size_t>(std::min<std::size_t>(options.threads, worth_starting), 1));
  corpus.topics.reserve(drafts.size());
  for (Drafts::Block& block : drafts.take_blocks())
    merger.merge_into(corpus.topics, std::move(block));
  sort_by_id(corpus.topics);
  corpus.newest_post = merger.newest_post();
  return corpus;
}

}  // namespace cuda_err::corpus
