#include <gmock/gmock.h>

#include "support/forum_builder.hpp"
#include "support/github_builder.hpp"
#include "support/run.hpp"

namespace cuda_err::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Exports : public testing::Test {
 protected:
  /// The rows of `topics` for the scratch folder, without the header.
  std::string rows(const std::string& columns, std::vector<std::string> arguments = {}) {
    arguments.insert(arguments.begin(), {"analyze", scratch.folder(), "--report", "topics",
                                         "--quiet", "--columns", columns});
    const RunResult result = run(arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    warnings = result.err;
    return result.out.substr(result.out.find('\n') + 1);
  }

  Scratch scratch;
  std::string warnings;
};

TEST_F(Exports, AnIssueHasGitHubsLinksAndNoViews) {
  scratch.write(
      "a.json",
      issue_json(7,
                 "<!-- Paste the error, such as cuDNN error: CUDNN_STATUS_BAD_PARAM -->\r\n"
                 "### Log\r\n<details><summary>All</summary>\r\n\r\n```\r\nRuntimeError: CUDA "
                 "out of memory.\r\n```\r\n</details>",
                 {{"stale", "Try to upgrade."},
                  {"bo", "Lower the batch size to 2."},
                  {"ann", "> Lower the batch size to 2.\r\n\r\nThat solved it, thank you!"}}));
  EXPECT_EQ(rows("signatures,status,reply_count,views,category,url,fix_url"),
            "memory.cuda_oom,confirmed,2,,,https://github.com/acme/kite/issues/7,"
            "https://github.com/acme/kite/issues/7#issuecomment-902\n");
  EXPECT_EQ(warnings, "");
}

TEST_F(Exports, TheLaterExportOfAnIssueStandsWhole) {
  const std::string older = issue_json(7, "Why?", {{"bo", "Spam"}, {"cy", "Spam"}, {"di", "Spam"}});
  const std::string later =
      R"({"updatedAt":"2025-03-01T00:00:00Z",)" + issue_json(7, "Why?", {{"bo", "Hm"}}).substr(1);
  for (const std::string& both : {older + later, later + older}) {
    scratch.write("a.json", both);
    EXPECT_EQ(rows("reply_count,posts_missing"), "1,0\n");
  }
}

TEST_F(Exports, TwoForumsKeepTheirOwnLinksAndAreWarnedOf) {
  const auto topic = [](int id, const std::string& avatar) {
    return TopicBuilder(id, "Crash")
        .post("ann", 0, "Why?")
        .set_on_post("avatar_template", json_string(avatar));
  };
  scratch.write("a/1.json", topic(1, "/user_avatar/a.example/ann/1.png").json());
  scratch.write("a/2.json", topic(2, "/letter_avatar/a.png").json());
  scratch.write("b.json", dump_json({topic(3, "/user_avatar/b.example/ann/1.png"), topic(4, "")}));
  scratch.write("c.json", topic(5, "").json());
  EXPECT_EQ(rows("url"),
            "https://a.example/t/topic-1/1\nhttps://a.example/t/topic-2/2\n"
            "https://b.example/t/topic-3/3\nhttps://b.example/t/topic-4/4\n/t/topic-5/5\n");
  EXPECT_THAT(warnings,
              AllOf(HasSubstr("https://a.example (2)"), HasSubstr("https://b.example (2)")));
  EXPECT_THAT(run({"show", "https://b.example/t/other/1", scratch.folder()}).err,
              HasSubstr("the address is not on https://a.example"));
}

TEST_F(Exports, ARepositoryLendsItsAddressToNoForum) {
  scratch.write("a.json", issue_json(7, "Why?"));
  scratch.write("b.csv", "topic_id,post_number,user_id,raw\n8,1,5,Why?\n");
  EXPECT_EQ(rows("url"), "https://github.com/acme/kite/issues/7\n/t/8\n");
  EXPECT_THAT(warnings, HasSubstr("no address (1), https://github.com/acme/kite (1)"));
}

TEST_F(Exports, OneNumberInTwoRepositoriesIsRefused) {
  std::string other = issue_json(7, "How?");
  other.replace(other.find("kite"), 4, "wren");
  const RunResult result = run(
      {"analyze", scratch.write("a.json", issue_json(7, "Why?")), scratch.write("b.json", other)});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, AllOf(HasSubstr("a.json and "), HasSubstr("b.json: topic 7")));
}

std::string with_members(const std::string& members, const std::string& json) {
  return '{' + members + ',' + json.substr(1);
}

std::string after_renaming(std::string issue) {
  issue.replace(issue.rfind("kite"), 4, "hawk");
  return with_members(R"("updatedAt":"2025-03-01T00:00:00Z")", issue);
}

TEST_F(Exports, ARenamedRepositoryIsOneRepository) {
  const std::string before = issue_json(6, "Hm") + issue_json(7, "Why?") + issue_json(8, "How?");
  const std::string after = after_renaming(issue_json(7, "Why?", {{"bo", "So."}})) +
                            after_renaming(issue_json(8, "How? Edited."));
  for (const std::string& both : {before + after, after + before}) {
    scratch.write("a.json", both);
    EXPECT_EQ(rows("url,reply_count"),
              "https://github.com/acme/hawk/issues/6,0\n"
              "https://github.com/acme/hawk/issues/7,1\nhttps://github.com/acme/hawk/issues/8,0\n");
    EXPECT_EQ(warnings, "");
  }
}

TEST_F(Exports, ABackupGivesItsIssuesAndNothingElse) {
  scratch.write("issues/6.json", issue_json(6, "Why?", {{"bo", "So."}}));
  scratch.write("issues/7.json", after_renaming(issue_json(7, "Why?")));
  scratch.write("pulls/8.json", R"({"number":8,"html_url":"https://github.com/acme/kite/pull/8",)"
                                R"("title":"Tidy","body":null,"user":null,"comment_data":[]})");
  scratch.write("pulls/9.json", R"({"type":"pull","pull":{"number":9,"title":"Tidy","body":"x"},)"
                                R"("events":[],"comments":[]})");
  scratch.write("milestones/1.json", R"({"id":3,"number":1,"title":"Soon"})");
  scratch.write("gists/1f/gist.json", R"({"id":"1f","comments":0})");
  for (const std::string folder : {"", "gists/1f/", "starred/acme/wren/"}) {
    scratch.write(folder + "repository/.git/HEAD", "");
    scratch.write(folder + "repository/tsconfig.json", "// not JSON");
  }
  scratch.write("issues/attachments/7/log.json", "// not JSON");
  EXPECT_EQ(rows("url"),
            "https://github.com/acme/hawk/issues/6\nhttps://github.com/acme/hawk/issues/7\n");
  EXPECT_EQ(warnings, "");
}

TEST_F(Exports, AnIssueThatAMergeClosedIsSolvedWithoutAFixPost) {
  const auto row = [&](const std::string& members) {
    scratch.write("a.json", with_members(members, issue_json(7, "Why?", {{"bo", "Same here."}})));
    return rows("is_resolved,has_accepted_answer,fix_post,fix_url");
  };
  const std::string linked = R"("closedByPullRequestsReferences":[{"number":9}])";
  const std::string merged = R"("timeline_data":[{"event":"cross-referenced","source":{"issue":)"
                             R"({"pull_request":{"merged_at":"2025-02-04T00:00:00Z"}}}}])";
  for (const std::string& members :
       {linked, R"("closed_at":"2025-02-04T00:00:02Z",)" + merged,
        std::string(R"("event_data":[{"event":"closed","commit_id":"abc"}])")}) {
    EXPECT_EQ(row(members), "TRUE,FALSE,,\n") << members;
  }
  for (const std::string& members :
       {R"("stateReason":"DUPLICATE",)" + linked, R"("closed_at":"2025-03-04T00:00:00Z",)" + merged,
        std::string(R"("closedByPullRequestsReferences":{"nodes":[{"state":"OPEN"}]})"),
        std::string(R"("event_data":[{"event":"closed","commit_id":"abc"},{"event":"closed"}])")}) {
    EXPECT_EQ(row(members), "FALSE,FALSE,,\n") << members;
  }
}

TEST_F(Exports, ADiscussionsAnswerIsAccepted) {
  const std::string url = "https://github.com/acme/kite/discussions/7";
  scratch.write("a.json", R"({"number":7,"title":"Hm","body":"Why?","url":")" + url +
                              R"(","comments":{"nodes":[{"body":"Use f.","isAnswer":true,"url":")" +
                              url + R"(#discussioncomment-55"}]}})");
  EXPECT_EQ(rows("status,fix_url"), "accepted," + url + "#discussioncomment-55\n");
  EXPECT_EQ(run({"show", url, scratch.folder()}).status, 0);
}

TEST_F(Exports, CategoriesThatShareANameAreToldApart) {
  scratch.write("categories.json", R"({"categories": [
      {"id": 1, "name": "Audio"}, {"id": 2, "name": "Help"},
      {"id": 3, "name": "help", "parent_category_id": 1},
      {"id": 4, "name": "Help", "parent_category_id": 99},
      {"id": 5, "name": "Codecs", "parent_category_id": 1}]})");
  std::vector<TopicBuilder> topics;
  for (int id = 2; id <= 5; ++id)
    topics.push_back(
        TopicBuilder(id, "Crash").category(id).post("ann", 0, "Why?").post("bo", 1, "So."));
  scratch.write("a.json", dump_json(topics));
  EXPECT_EQ(rows("category"), "Help (2)\nAudio / help\nHelp (4)\nCodecs\n");
  EXPECT_EQ(rows("topic_id", {"--category", "Audio / Help"}), "3\n");
  EXPECT_EQ(rows("topic_id", {"--category", "help"}), "2\n3\n4\n");
  EXPECT_EQ(warnings, "");
}

}  // namespace
}  // namespace cuda_err::test
