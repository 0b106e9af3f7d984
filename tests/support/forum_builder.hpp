#pragma once

// Invented Discourse JSON for tests:
//
//   dump_json({TopicBuilder(7, "Crash").post("asker", 0, "It fails.")
//                                      .post("helper", 1.5, "Restart.").likes(2).accepted()})

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cuda_err::test {

/// `text` as a JSON string, with its quotes.
std::string json_string(std::string_view text);

/// `text` as the HTML of a code block.
std::string code_block(std::string_view text);

/// A topic of forum.example.org with the slug `topic-ID`, opened on 2024-03-01 at 09:30 UTC unless
/// moved by `day`. Post N has the id `ID * 100000 + N`.
class TopicBuilder {
 public:
  TopicBuilder(std::int64_t id, std::string_view title);

  /// Opens the topic so many days later. Call it before adding posts.
  TopicBuilder& day(double days);
  TopicBuilder& views(std::int64_t count) { return set("views", std::to_string(count)); }
  TopicBuilder& category(int id) { return set("category_id", std::to_string(id)); }
  TopicBuilder& closed() { return set("closed", "true"); }
  TopicBuilder& tags(std::initializer_list<std::string_view> names);
  /// Lists so many more posts in the stream, as when only the first page was fetched.
  TopicBuilder& unfetched_posts(int count);
  /// Gives any field of the topic a JSON value; an empty value removes the field.
  TopicBuilder& set(std::string_view key, std::string_view json);

  /// Adds a post, `hours` after the topic was opened. Text that does not start with `<` becomes a
  /// paragraph. The author `system` writes a small action, and an empty one is a deleted account.
  TopicBuilder& post(std::string_view author, double hours, std::string_view html);

  // These change the post added last.
  TopicBuilder& accepted();
  TopicBuilder& likes(int count);
  TopicBuilder& reply_to(int number);
  TopicBuilder& staff() { return set_on_post("staff", "true"); }
  /// Leaves a gap in the numbers; later posts count on from here.
  TopicBuilder& number(int number);
  TopicBuilder& set_on_post(std::string_view key, std::string_view json);

  /// The topic on one line, as `/t/ID.json` serves it.
  std::string json() const;
  /// Each post on one line, as `/posts/ID.json` serves it.
  std::vector<std::string> posts_json() const;

 private:
  using Fields = std::vector<std::pair<std::string, std::string>>;

  std::string time_json(double hours) const;
  std::string post_id(int number) const;

  std::int64_t id_;
  double days_ = 0;
  int last_number_ = 0;
  int unfetched_ = 0;
  Fields fields_;
  std::vector<Fields> posts_;
  std::vector<std::string> stream_;
};

/// An array with a topic on each line.
std::string dump_json(const std::vector<TopicBuilder>& topics);

}  // namespace cuda_err::test
