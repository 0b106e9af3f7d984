#include "read/github/issue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "read/github/closing.hpp"
#include "read/github/quotes.hpp"
#include "read/github/thread.hpp"
#include "util/ascii.hpp"

namespace cuda_err::read {
namespace {

using forum::TopicKind;

/// The parts of `https://github.com/OWNER/NAME/issues/7`.
struct IssueAddress {
  std::string_view repository;
  TopicKind kind = TopicKind::github_issue;
  std::int64_t number = 0;
};

std::optional<IssueAddress> address_of(const Fields& issue) {
  const std::string_view url = issue.text_if_any(issue.either("html_url", "url"));
  const std::string_view path = url.substr(0, url.find_last_not_of("0123456789") + 1);
  if (path.size() == url.size()) return std::nullopt;
  for (const TopicKind kind :
       {TopicKind::github_issue, TopicKind::github_pull_request, TopicKind::github_discussion}) {
    if (!path.ends_with(forum::path_of(kind))) continue;
    return IssueAddress{path.substr(0, path.size() - forum::path_of(kind).size()), kind,
                        leading_number<std::int64_t>(url.substr(path.size()))};
  }
  return std::nullopt;
}

/// The address of a repository's pages, or empty if it is unfit for links.
std::string site_of(std::string_view repository) {
  constexpr std::string_view api = "https://api.github.com/repos/";
  const auto is_printable = [](char c) { return c > ' ' && c <= '~'; };
  if (!(repository.starts_with("https://") || repository.starts_with("http://")) ||
      !std::ranges::all_of(repository, is_printable)) {
    return "";
  }
  if (!repository.starts_with(api)) return std::string(repository);
  return fmt::format("https://github.com/{}", repository.substr(api.size()));
}

bool is_bare_issue(const Fields& object) {
  if (!object.has_any({"body", "comments", "comment_data", "title"})) return false;
  const bool has_content = object.has_any({"body", "comments", "comment_data"});
  // A link in a Discourse post has such an address and a title too.
  if (address_of(object)) return object.has("number") || (has_content && object.has("title"));
  if (object.has("number")) {
    // A milestone has a number and a title too, but no labels, and its times are in snake case.
    return has_content ? object.has_any({"createdAt", "author", "title", "comment_data"})
                       : object.has_any({"createdAt", "author", "labels"});
  }
  return object.has("body") && object.has("comments") && object.has_object("author") &&
         object.object("author").has("login");
}

/// The member that holds the issue, if the record keeps its comments or events beside it.
std::optional<Key> wrapped_issue(const Fields& record) {
  const Key key = record.either("issue", "pull");
  const bool wraps = record.has_object(key) && record.has_any({"events", "comments"}) &&
                     is_bare_issue(record.object(key));
  return wraps ? std::optional(key) : std::nullopt;
}

/// The member of `holder` that lists the comments. It is empty if there is only a count of them.
std::optional<Key> comments_in(const Fields& holder) {
  if (holder.has("comment_data")) return Key("comment_data");
  if (holder.has("comments_data")) return Key("comments_data");
  const bool is_count =
      holder.has("comments") && !holder["comments"].is_array() && !holder["comments"].is_object();
  return !is_count && holder.list("comments") ? std::optional(Key("comments")) : std::nullopt;
}

[[noreturn]] void refuse_without(const Fields& issue, Key key) {
  issue.refuse(
      key, fmt::format("an issue has no `{}` (add it to the fields after `gh issue list --json`)",
                       key.name()));
}

bool says_answered(const Fields& issue) {
  return issue.is_set(issue.either("isAnswered", "answered")) || issue.time("answerChosenAt") ||
         issue.has_object("answer");
}

forum::TopicHead read_head(const Fields& issue, const Fields& record) {
  const std::optional<IssueAddress> address = address_of(issue);
  std::optional<std::int64_t> number = issue.integer<std::int64_t>("number");
  if (!number && address) number = address->number;
  if (!number) refuse_without(issue, "number");
  forum::TopicHead head = {.id = *number,
                           .title = std::string(issue.text("title")),
                           .tags = issue.names_in("labels"),
                           .created_at = issue.time(issue.either("createdAt", "created_at")),
                           .closed = issue.flag("closed"),
                           .kind = TopicKind::github_issue};
  if (address && address->number == head.id) {
    head.site = site_of(address->repository);
    head.kind = address->kind;
  } else if (issue.has_any({"answered", "isAnswered", "answer", "category"})) {
    head.kind = TopicKind::github_discussion;
  }
  if (!head.closed && issue.has("state")) {
    head.closed = !equal_ignoring_case(issue.text("state"), "open");
  }
  // Only a closed issue has this reason.
  if (!head.closed && equal_ignoring_case(issue.text("stateReason"), "completed"))
    head.closed = true;
  head.closed_by_merge = head.closed.value_or(false) && was_closed_by_merge(issue, record);
  return head;
}

void count_gaps(const Fields& issue, const Thread& thread, ContentCounts& counts) {
  if (thread.lacks_authors) ++counts[Count::issues_without_authors];
  if (thread.lacks_bodies) ++counts[Count::issues_without_bodies];
  if (!issue.has("title")) ++counts[Count::issues_without_titles];
  if (!thread.posts.front().head.created_at) ++counts[Count::issues_without_times];
  if (thread.missing > 0) ++counts[Count::issues_with_comments_missing];
}

void add_topic(const Fields& issue, forum::TopicHead head, Thread thread, Batch& batch) {
  forum::TopicDetails details = {.title_source = forum::TitleSource::topic,
                                 .has_tags = issue.has("labels"),
                                 .says_solved = says_answered(issue)};
  // `gh issue list` gets only so many comments, and gives no total.
  constexpr std::size_t most_comments_listed = 100;
  if (thread.comment_ids.size() == most_comments_listed && issue.has("comments") &&
      issue["comments"].is_array()) {
    ++batch.counts[Count::issues_at_comment_limit];
  } else if (!details.says_solved || thread.has_answer || thread.missing > 0) {
    // Without a count, the merge believes in an answer that no comment is marked as.
    details.posts_count = capped_sum(std::ssize(thread.posts), thread.missing);
  }
  count_gaps(issue, thread, batch.counts);
  if (thread.posts.front().has_likes) {
    std::int32_t likes = 0;
    for (const forum::PostRecord& post : thread.posts) likes = capped_sum(likes, post.head.likes);
    head.like_count = likes;
  }
  head.comment_ids = std::move(thread.comment_ids);
  store_with_quotes_marked(thread.posts, batch.text);
  batch.posts.insert(batch.posts.end(), thread.posts.begin(), thread.posts.end());
  batch.topics.push_back({{std::move(head), std::move(details)}, thread.posts.size()});
  ++batch.counts[Count::records];
}

}  // namespace

bool is_issue(const Fields& record) { return wrapped_issue(record) || is_bare_issue(record); }

void read_issue(const Fields& record, Batch& batch) {
  const auto pass_over = [&](Count why) {
    ++batch.counts[why];
    ++batch.counts[Count::passed_over];
  };
  const std::optional<Key> wrapped = wrapped_issue(record);
  const Fields issue = wrapped ? record.object(*wrapped) : record;
  forum::TopicHead head = read_head(issue, record);
  // A backup holds the pull requests too, and they would count as questions that nobody answered.
  const bool is_from_rest = issue.has_any({"html_url", "user"});
  if (wrapped == Key("pull") || (is_from_rest && head.kind == TopicKind::github_pull_request)) {
    return pass_over(Count::pull_requests);
  }
  const Fields& holder = comments_in(issue) ? issue : record;
  std::optional<Key> comments = comments_in(holder);
  if (!comments && wrapped && record.has("events")) comments = Key("events");
  if (!comments && !issue.has_object("comments") && !issue.integer<std::int32_t>("comments")) {
    refuse_without(issue, "comments");
  }
  Thread thread = read_thread(issue, holder, comments, head.kind == TopicKind::github_discussion);
  if (!comments && thread.missing > 0) return pass_over(Count::issues_without_comments);
  if (!comments) ++batch.counts[Count::issues_counting_no_comments];
  add_topic(issue, std::move(head), std::move(thread), batch);
}

}  // namespace cuda_err::read
