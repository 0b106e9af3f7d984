#include "corpus/corpus.hpp"

#include <algorithm>
#include <memory>
#include <tuple>
#include <utility>

#include "corpus/base_url.hpp"
#include "corpus/draft.hpp"
#include "corpus/merge.hpp"
#include "corpus/moved_posts.hpp"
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

void merge_all(std::deque<Draft>& drafts, std::span<const read::InputFile> files, unsigned threads,
               const classify::Classifier& classifier, Corpus& corpus) {
  std::vector<std::pair<std::int64_t, Draft*>> by_id;
  by_id.reserve(drafts.size());
  for (Draft& draft : drafts) by_id.emplace_back(draft.scrape.head.id, &draft);
  std::sort(by_id.begin(), by_id.end());

  constexpr std::size_t least_share = 256;
  const std::size_t count = by_id.size();
  const std::size_t shares = std::clamp<std::size_t>(count / least_share, 1, std::max(threads, 1U));
  std::vector<std::optional<Timestamp>> newest_posts(shares);
  corpus.topics.resize(count);
  parallel_for(shares, threads, [&](std::size_t share) {
    classify::Classifier own_classifier(classifier);
    std::optional<Timestamp> newest;
    for (std::size_t i = count * share / shares; i < count * (share + 1) / shares; ++i) {
      auto [topic, newest_post] = merge(std::move(*by_id[i].second), files);
      topic.title_facts = own_classifier.title(topic.head.title);
      corpus.topics[i] = std::move(topic);
      newest = std::max(newest, newest_post);
    }
    newest_posts[share] = newest;
  });
  corpus.newest_post = *std::max_element(newest_posts.begin(), newest_posts.end());
}

}  // namespace

Corpus load_corpus(const read::ReadOptions& options, const classify::Classifier& classifier) {
  const std::vector<read::InputFile> files = read::list_files(options.inputs);
  Corpus corpus;
  Drafts drafts;
  collect(files, options, classifier, drafts, corpus);
  mark_moved_posts(drafts.close(), drafts.all());
  merge_all(drafts.all(), files, options.threads, classifier, corpus);
  return corpus;
}

}  // namespace cuda_err::corpus
