#include "support/forum_builder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "util/hash.hpp"
#include "util/time.hpp"

namespace cuda_err::test {
namespace {

using Fields = std::vector<std::pair<std::string, std::string>>;

void set_field(Fields& fields, std::string_view key, std::string_view json) {
  std::erase_if(fields, [&](const auto& field) { return field.first == key; });
  if (!json.empty()) fields.emplace_back(key, json);
}

std::string object_json(const Fields& fields) {
  std::vector<std::string> members;
  for (const auto& [key, json] : fields) members.push_back(json_string(key) + ": " + json);
  return fmt::format("{{{}}}", fmt::join(members, ", "));
}

std::string user_id_json(std::string_view author) {
  if (author.empty()) return "null";
  return author == "system" ? "-1" : std::to_string(hash_username(author) % 1'000'000'000 + 1);
}

}  // namespace

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') json += '\\';
    json += c >= 0 && c < ' ' ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
  }
  return json + '"';
}

std::string code_block(std::string_view text) {
  std::string html = "<pre><code class=\"lang-auto\">";
  for (const char c : text) {
    html += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : std::string(1, c);
  }
  return html + "\n</code></pre>";
}

TopicBuilder::TopicBuilder(std::int64_t id, std::string_view title) : id_(id) {
  set("id", std::to_string(id)).set("title", json_string(title));
  set("slug", fmt::format("\"topic-{}\"", id)).set("closed", "false").set("like_count", "0");
  views(10).category(1).day(0);
}

TopicBuilder& TopicBuilder::day(double days) {
  days_ = days;
  return set("created_at", time_json(0));
}

TopicBuilder& TopicBuilder::tags(std::initializer_list<std::string_view> names) {
  std::vector<std::string> items;
  for (const auto name : names) items.push_back(json_string(name));
  return set("tags", fmt::format("[{}]", fmt::join(items, ", ")));
}

TopicBuilder& TopicBuilder::unfetched_posts(int count) {
  unfetched_ = count;
  return *this;
}

TopicBuilder& TopicBuilder::set(std::string_view key, std::string_view json) {
  set_field(fields_, key, json);
  return *this;
}

TopicBuilder& TopicBuilder::post(std::string_view author, double hours, std::string_view html) {
  const std::string cooked =
      html.starts_with('<') ? std::string(html) : fmt::format("<p>{}</p>", html);
  posts_.push_back(
      {{"username", author.empty() ? "null" : json_string(author)},
       {"user_id", user_id_json(author)},
       {"avatar_template",
        json_string(fmt::format("/user_avatar/forum.example.org/{}/{{size}}/1_2.png", author))},
       {"created_at", time_json(hours)},
       {"updated_at", time_json(hours)},
       {"cooked", json_string(cooked)},
       {"post_type", author == "system" ? "3" : "1"},
       {"topic_id", std::to_string(id_)},
       {"topic_slug", fmt::format("\"topic-{}\"", id_)}});
  stream_.emplace_back();
  return number(last_number_ + 1);
}

TopicBuilder& TopicBuilder::accepted() {
  set("accepted_answer", fmt::format("{{\"post_number\": {}}}", last_number_));
  return set_on_post("accepted_answer", "true");
}

TopicBuilder& TopicBuilder::likes(int count) {
  return set_on_post("actions_summary", fmt::format(R"([{{"id": 2, "count": {}}}])", count));
}

TopicBuilder& TopicBuilder::reply_to(int number) {
  return set_on_post("reply_to_post_number", std::to_string(number));
}

TopicBuilder& TopicBuilder::number(int number) {
  last_number_ = number;
  stream_.back() = post_id(number);
  return set_on_post("id", post_id(number)).set_on_post("post_number", std::to_string(number));
}

TopicBuilder& TopicBuilder::set_on_post(std::string_view key, std::string_view json) {
  set_field(posts_.back(), key, json);
  return *this;
}

std::string TopicBuilder::json() const {
  std::vector<std::string> stream = stream_;
  for (int i = 1; i <= unfetched_; ++i) stream.push_back(post_id(last_number_ + i));
  Fields fields = {
      {"post_stream", fmt::format(R"({{"posts": [{}], "stream": [{}]}})",
                                  fmt::join(posts_json(), ", "), fmt::join(stream, ", "))}};
  fields.insert(fields.end(), fields_.begin(), fields_.end());
  return object_json(fields);
}

std::vector<std::string> TopicBuilder::posts_json() const {
  std::vector<std::string> posts(posts_.size());
  std::transform(posts_.begin(), posts_.end(), posts.begin(), object_json);
  return posts;
}

std::string TopicBuilder::time_json(double hours) const {
  const std::chrono::seconds later(std::llround((days_ * 24 + hours) * 3600));
  return json_string(format_iso_timestamp(*parse_timestamp("2024-03-01T09:30:00Z") + later));
}

std::string TopicBuilder::post_id(int number) const {
  return std::to_string(id_ * 100'000 + number);
}

std::string dump_json(const std::vector<TopicBuilder>& topics) {
  std::string json = "[";
  for (const auto& topic : topics) json += (json.size() == 1 ? "\n" : ",\n") + topic.json();
  return json + "\n]\n";
}

}  // namespace cuda_err::test
