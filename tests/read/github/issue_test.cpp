#include <fmt/format.h>

#include "read/sample.hpp"
#include "support/github_builder.hpp"
#include "util/hash.hpp"

namespace cuda_err::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

std::string last_post_of(std::string_view body, const std::vector<Comment>& comments) {
  const std::string record = read_text(issue_json(7, body, comments)).records.at(0);
  return record.substr(record.rfind(" | #"));
}

TEST(Issue, IsATopicWithCountedPosts) {
  const Comment praised = {"bo", "Use less.",
                           R"("authorAssociation":"MEMBER","reactionGroups":[)"
                           R"({"content":"THUMBS_UP","users":{"totalCount":3}},)"
                           R"({"content":"THUMBS_DOWN","users":{"totalCount":9}}],)"};
  EXPECT_THAT(
      read_text(issue_json(7, "Why?", {praised})).records,
      ElementsAre(AllOf(
          StartsWith(
              "7 'It stops' slug= tags=needs info at=2025-02-03T00:00:00Z last=- "
              "views=- category=- likes=- closed=true marks= solved=false unfetched=0 count=2"),
          HasSubstr("markdown=Why? | #2 id=0 at=2025-02-03T00:01:00Z"),
          EndsWith("likes=3 trust=3 person=true staff=true accepted=false markdown=Use less."))));
}

TEST(Issue, BotsAndHiddenCommentsAreByNoPerson) {
  for (const char* login : {"github-actions", "gemini-code-assist", "stale", "pytorch-bot",
                            "helper[bot]", "HuggingFaceBot"}) {
    EXPECT_THAT(last_post_of("Why?", {{login, "Hello"}}), HasSubstr("person=false")) << login;
  }
  EXPECT_THAT(last_post_of("Why?", {{"bo", "Spam", R"("isMinimized":true,)"}}),
              HasSubstr("person=false"));
  EXPECT_THAT(last_post_of("Why?", {{"jtalbot", "Hello"}}), HasSubstr("person=true"));
  for (const char* deleted : {"", "ghost"}) {
    EXPECT_THAT(last_post_of("Why?", {{deleted, "Hello"}}),
                AllOf(HasSubstr("by=0/0"), HasSubstr("person=true")));
  }
}

TEST(Issue, ABlockThatRepeatsAnEarlierPostIsAQuoteOfIt) {
  const auto marked = [](const std::string& answer) {
    const std::string post =
        last_post_of("It stops in the second epoch.",
                     {{"bo", "Hm.\r\nPlease set **workers** to zero and\r\nrun it again."},
                      {"cy", "Same"},
                      {"ann", answer}});
    return post.substr(post.find("markdown=") + 9);
  };
  EXPECT_EQ(marked("> set workers to\r\n> zero and run\r\nDone."),
            "[quote=\", post:2\"][/quote]\nDone.");
  EXPECT_EQ(marked("So:\n> Same"), "So:\n[quote=\", post:3\"][/quote]\n");
  EXPECT_EQ(marked("Done.\n> Try it.\n> Reply to this email directly"),
            "Done.\n[quote=\", post:0\"][/quote]\n");
  for (const char* own :
       {"> It stops in the first step with a new error", "```\n> Same\n```", ">"}) {
    EXPECT_EQ(marked(own), own);
  }
}

TEST(Issue, ACommentHiddenAsResolvedOrOutdatedStillCounts) {
  for (const std::string reason : {"RESOLVED", "outdated", "SPAM", "abuse"}) {
    const Comment hidden = {"bo", "Hm",
                            R"("isMinimized":true,"minimizedReason":")" + reason + "\","};
    const bool counts = reason == "RESOLVED" || reason == "outdated";
    EXPECT_THAT(last_post_of("Why?", {hidden}), HasSubstr(counts ? "person=true" : "person=false"));
  }
}

TEST(Issue, TheAskerIsRecognisedWhenDeletedOrAnApp) {
  for (const auto& [author, login] : std::vector<std::pair<std::string, std::string>>{
           {R"({"is_bot":true,"login":"app/"})", ""},
           {"null", "ghost"},
           {R"({"is_bot":true,"login":"app/renovate"})", "renovate"},
           {R"({"login":"chess-bot"})", "chess-bot"}}) {
    const Transcript read = read_text(replaced(issue_json(7, "Why?", {{login, "Hm"}}),
                                               R"({"is_bot":false,"login":"ann"})", author));
    const std::string by = fmt::format("by=0/{}", hash_username(login.empty() ? "ghost" : login));
    EXPECT_THAT(read.records,
                ElementsAre(ContainsRegex(fmt::format("{0}.*#2.*{0}.*person=true", by))));
    EXPECT_THAT(read.warnings, IsEmpty());
  }
}

TEST(Issue, AMissingFieldIsNamed) {
  const auto without = [](const std::string& json, const std::string& field) {
    return replaced(json, '"' + field + '"', "\"x\"");
  };
  const std::string issue = issue_json(7, "Why?");
  for (const std::string field : {"author", "body", "title", "createdAt"}) {
    const Transcript read = read_text(without(issue, field));
    EXPECT_THAT(read.records, SizeIs(1));
    EXPECT_THAT(read.warnings, ElementsAre(HasSubstr('`' + field + '`')));
  }
  EXPECT_EQ(read_text(without(issue, "number")), read_text(issue));
  EXPECT_THAT(read_text(without(without(issue, "number"), "url")).error,
              HasSubstr("an issue has no `number`"));
  for (const std::string& json :
       {without(issue, "comments"), std::string(R"([{"number":7,"title":"Why?","labels":[]}])"),
        std::string(R"([{"createdAt":"2025-02-03T00:00:00Z","number":7,"title":"Why?"}])")}) {
    EXPECT_THAT(read_text(json).error, HasSubstr("an issue has no `comments`")) << json;
  }
}

/// Issue 7 in the REST API's form, with `more` members.
std::string rest_issue(const std::string& more) {
  return R"({"html_url":"https://github.com/acme/kite/issues/7","number":7,"title":"It stops",)"
         R"("url":"https://api.github.com/repos/acme/kite/issues/7","user":{"login":"ann"},)"
         R"("pull_request":{"html_url":null},"labels":[{"name":"needs info"}],"state":"closed",)"
         R"("body":"Why?","created_at":"2025-02-03T00:00:00Z",)" +
         more + "}";
}

TEST(Issue, EveryExportOfItReadsAlike) {
  const std::string comments =
      R"({"event":"commented","user":{"login":"bo","type":"User"},"author_association":"OWNER",)"
      R"("body":"So.","created_at":"2025-02-03T00:01:00Z","reactions":{"+1":2,"-1":5,"heart":1}},)"
      R"({"event":"commented","user":{"login":"stale[bot]","type":"Bot"},"body":"Old.",)"
      R"("created_at":"2025-02-03T00:02:00Z"})";
  const Transcript from_gh =
      read_text(issue_json(7, "Why?",
                           {{"bo", "So.",
                             R"("authorAssociation":"OWNER","reactionGroups":[)"
                             R"({"content":"HEART","users":{"totalCount":3}}],)"},
                            {"stale", "Old."}}));
  ASSERT_THAT(from_gh.records, SizeIs(1));
  EXPECT_EQ(read_text(rest_issue(R"("comments":2,"comment_data":[)" + comments + "]")), from_gh);
  const std::string wrapper = R"({"type":"issue","issue":)" + rest_issue(R"("comments":2)");
  EXPECT_EQ(read_text(wrapper + R"(,"events":[{"event":"labeled"},)" + comments + "]}"), from_gh);
  EXPECT_EQ(read_text(wrapper + R"(,"comments":[)" + comments + "]}"), from_gh);
}

TEST(Issue, ACountOfCommentsIsNotEnough) {
  const std::string counted = rest_issue(R"("comments":"4")");
  const std::string unanswered = rest_issue(R"("comments":0)");
  EXPECT_THAT(read_text(counted + unanswered).error,
              AllOf(HasSubstr("REST API"), HasSubstr("gh issue list")));
  const Transcript read = read_text(counted + unanswered + issue_json(8, "Why?"));
  EXPECT_THAT(read.records, SizeIs(2));
  EXPECT_THAT(read.warnings, ElementsAre(HasSubstr("only a count of their comments: 1")));
}

TEST(Discussion, RepliesAreNumberedByTimeAndTheAnswerIsMarked) {
  const auto post = [](const std::string& login, int minute, const std::string& more = "") {
    return fmt::format(R"({{{0}"id":"DC_{2}","author":{{"login":"{1}"}},"body":"Post {2}",)"
                       R"("createdAt":"2025-02-03T00:0{2}:00Z"}})",
                       more, login, minute);
  };
  const auto discussion = [](const std::string& more) {
    return R"({"number":7,"title":"It stops","body":"Why?","author":{"login":"ann"},)"
           R"("createdAt":"2025-02-03T00:00:00Z","url":"https://github.com/acme/kite/discussions/7",)" +
           more + "}";
  };
  const std::string reply = post("ann", 3);
  const Transcript read = read_text(discussion(
      R"("comments":{"totalCount":3,"nodes":[)" + post("cy", 2) + "," +
      post("bo", 1, R"("isAnswer":true,"replies":{"totalCount":2,"nodes":[)" + reply + "]},") +
      "]}"));
  EXPECT_THAT(read.records,
              ElementsAre(ContainsRegex("count=6 .*#2 .*accepted=true markdown=Post 1 . #3 .*to=0 "
                                        ".*Post 2 . #4 .*to=2 .*accepted=false markdown=Post 3")));
  EXPECT_THAT(read.warnings, ElementsAre(HasSubstr("lack some of their comments: 1")));
  const std::string backed_up =
      post("bo", 1, R"("isAnswer":true,"reply_count":2,"reply_data":[)" + reply + "],");
  EXPECT_EQ(read_text(discussion(R"("comment_count":3,"comment_data":[)" + backed_up + "," +
                                 post("cy", 2) + "]")),
            read);
  EXPECT_THAT(read_text(discussion(R"("answer":{"id":"DC_1"},"comments":{"edges":[{"node":)" +
                                   post("bo", 1) + "}]}"))
                  .records,
              ElementsAre(EndsWith("accepted=true markdown=Post 1")));
}

TEST(Issue, WithAHundredCommentsMayHaveMore) {
  const Transcript read =
      read_text(issue_json(7, "Why?", std::vector<Comment>(100, {"bo", "Same"})));
  EXPECT_THAT(read.records, ElementsAre(HasSubstr("count=-")));
  EXPECT_THAT(read.warnings, ElementsAre(HasSubstr("exactly 100 comments")));
}

TEST(Issue, ATypoCostsOneIssueOfAListOnOneLine) {
  Texts issues;
  for (int number = 1; number <= 4; ++number)
    issues.push_back(issue_json(number, "Why?", {{"bo", "So."}}));
  EXPECT_EQ(read_text(as_array(issues), {.threads = 3, .chunk_bytes = 300}),
            read_text(as_lines(issues)));
  issues[1] = replaced(issues[1], "true", "yes");
  EXPECT_THAT(read_text(as_array(issues), {.skip_bad = true}).records,
              ElementsAre(StartsWith("1 "), StartsWith("3 "), StartsWith("4 ")));
}

}  // namespace
}  // namespace cuda_err::test
