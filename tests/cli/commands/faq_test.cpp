#include <md4c-html.h>
#include <re2/re2.h>

#include <random>

#include "analyze_forum.hpp"
#include "support/github_builder.hpp"

namespace cuda_err::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Faq : public Analyze {
 protected:
  RunResult faq(const std::string& flags) const { return shell("cuda-err faq dump.json " + flags); }
  std::string page() const { return faq("--format markdown").out; }
};

std::string rendered(std::string_view markdown) {
  std::string html;
  md_html(
      markdown.data(), markdown.size(),
      [](const MD_CHAR* text, MD_SIZE size, void* to) {
        static_cast<std::string*>(to)->append(text, size);
      },
      &html, MD_DIALECT_GITHUB, 0);
  return html;
}

TEST_F(Faq, MergesFixesThatSayTheSameAndPutsTheCommonestFirst) {
  use({solved(1, out_of_memory, "Wrap the validation loop in <code>torch.no_grad()</code>."),
       solved(2, out_of_memory, "Reduce the batch size to 4."),
       solved(3, out_of_memory, "You should reduce your batch size."),
       TopicBuilder(4, "Waits").post("asker", 0, out_of_memory),
       solved(5, illegal_access, "Upgrade PyTorch to the latest release.")});
  EXPECT_EQ(faq("--columns problem,topics,resolved,rank,same_fix,fix_kind").out,
            "problem,topics,resolved,rank,same_fix,fix_kind\n"
            "memory.cuda_oom,4,3,1,2,reduce_batch_size\n"
            "memory.cuda_oom,4,3,2,1,detach_or_no_grad\n"
            "kernel.illegal_access,1,1,1,1,upgrade_pytorch\n");
  EXPECT_THAT(faq("--top 1").out, Not(HasSubstr("kernel.")));
  EXPECT_THAT(faq("--top 1 --format markdown").out, HasSubstr("The commonest of 2 problems that"));
  EXPECT_THAT(faq("--family kernel").out, Not(HasSubstr("memory.")));
}

TEST_F(Faq, GivesTwoIssuesWithOneErrorDifferentHeadings) {
  const auto asks = [](int id, const std::string& title) {
    return TopicBuilder(id, title).post("asker", 0, "KeyError: 'heron'");
  };
  use({asks(1, "It stops"), asks(2, "It stops"), asks(3, "It stops"), asks(4, "The export fails"),
       asks(5, "The export fails")});
  scratch.write("groups.csv", "topic_id,known_issue\n1,a\n2,a\n3,a\n4,b\n5,b\n");
  EXPECT_THAT(
      faq("--labels groups.csv --format markdown").out,
      AllOf(HasSubstr("## 1. `KeyError: 'heron'`\n"), HasSubstr("## 2. The export fails\n")));
}

TEST_F(Faq, GivesTheWholeParagraphWithItsCodeAndLinks) {
  use({solved(7, out_of_memory,
              "<p>Hi,</p><p>Reduce the <code>batch_size</code>, as <a href=\"/t/sizes/3\">this "
              "post</a> shows:</p><pre>if big:\n    batch_size = 4</pre><p>Regards</p>")});
  EXPECT_THAT(
      page(),
      AllOf(testing::StartsWith("# Known issues on forum.example.org\n"),
            HasSubstr("\n<a name=\"memory.cuda_oom\"></a>\n\n## 1. The GPU had too little"),
            HasSubstr("\n> RuntimeError: CUDA out of memory.\n"),
            testing::EndsWith(
                "**Solved 1 topic.** From [Job 7](https://forum.example.org/t/topic-7/7/2), "
                "2024-03-08, marked as the solution:\n\n> \\[…\\]\n>\n"
                "> Reduce the `batch_size`, as [this post](https://forum.example.org/t/sizes/3) "
                "shows:\n>\n> ```\n> if big:\n>     batch_size = 4\n> ```\n>\n> \\[…\\]\n\n"
                "Asked in [7](https://forum.example.org/t/7).\n")));
  EXPECT_THAT(faq("--format html").out, HasSubstr("<pre>if big:\n    batch_size = 4</pre>"));
}

TEST_F(Faq, ShowsUnconfirmedAnswersOnlyWhereNoneIsConfirmed) {
  const auto advised = [](int id, const std::string& error, std::string_view advice) {
    return TopicBuilder(id, "Help").post("asker", 0, error).post("helper", 1, advice);
  };
  use({solved(1, out_of_memory, "Reduce the batch size to 4."),
       advised(2, out_of_memory, "You need to use gradient checkpointing."),
       advised(3, illegal_access, "You need to update your NVIDIA driver.")});
  EXPECT_THAT(page(), AllOf(Not(HasSubstr("use gradient checkpointing")),
                            HasSubstr("**Unconfirmed, suggested in 1 topic.**"),
                            HasSubstr("> You need to update your NVIDIA driver.")));
}

TEST_F(Faq, SaysSoWhereNoFixIsKnown) {
  EXPECT_THAT(page(), HasSubstr("No post that states a fix was found. The usual advice: "));
  scratch.write("dump.json", "[]");
  EXPECT_THAT(page(), HasSubstr("No topic reports an error."));
}

TEST_F(Faq, CallsATrendOnlyWhenManyTopicsShowIt) {
  const auto forum = [](int recent_errors) {
    std::vector<TopicBuilder> topics;
    for (int day = 0; day <= 60; ++day) {
      topics.push_back(
          TopicBuilder(day + 1, "Help")
              .day(day)
              .post("asker", 0, day > 60 - recent_errors ? out_of_memory : "How do I start?"));
    }
    return topics;
  };
  use(forum(2));
  EXPECT_THAT(page(), HasSubstr("2 topics, 0 resolved. Last asked on 2024-04-30.\n"));
  use(forum(4));
  EXPECT_THAT(page(),
              HasSubstr("Lately: 4 in the 30 days to 2024-04-30, after 0 in the period before."));
  use(forum(12));
  EXPECT_THAT(page(), HasSubstr("Rising: 12 in the 30 days to 2024-04-30, after 0"));
}

TEST_F(Faq, ReadsAPipeAndQuotesTheLatestCopyOfAPost) {
  use({solved(1, out_of_memory, "Reduce the batch size to 4.")
           .set_on_post("updated_at", "\"2024-05-01T00:00:00Z\""),
       solved(1, out_of_memory, "Reduce the batch size to 8.")});
  EXPECT_EQ(shell("cat dump.json | cuda-err faq - --columns fix_text").out,
            "fix_text\nReduce the batch size to 4.\n");
}

TEST_F(Faq, QuotesThePostThatALabelNames) {
  use({TopicBuilder(1, "Stops")
           .post("asker", 0, out_of_memory)
           .post("helper", 1, "Reduce the batch size to 4.")
           .post("other", 2, "Is a browser open on that card?")});
  scratch.write("labels.csv", "topic_id,status,fix_post\n1,confirmed,3\n");
  EXPECT_EQ(faq("--labels labels.csv --columns status,fix_text").out,
            "status,fix_text\nconfirmed,Is a browser open on that card?\n");
}

TEST_F(Faq, QuotesTheMarkdownOfAnIssueAndNotifiesNobody) {
  scratch.write("dump.json",
                issue_json(4, "```\nRuntimeError: CUDA out of memory.\n```",
                           {{"bob",
                             "@ann Reduce the batch size, as in [#2](javascript:x):\n\n"
                             "```sh\nfit --batch 4\n```"},
                            {"ann", "Thanks, that fixed it!"}}));
  EXPECT_THAT(page(),
              AllOf(HasSubstr("(https://github.com/acme/kite/issues/4#issuecomment-901)"),
                    HasSubstr("\n> ```\n> fit --batch 4\n> ```\n"), HasSubstr("> `@ann` Reduce"),
                    HasSubstr(" `#2"), Not(HasSubstr("javascript"))));
}

TEST_F(Faq, KeepsAQuotedTableAndTheNumbersOfAList) {
  use({solved(1, out_of_memory,
              "<p>Reduce the batch size like this:</p><table><tr><td>8 GB</td><td><code>4</code>"
              "</td></tr></table><ol start=\"3\"><li>Stop</li><li>Start</li></ol>")});
  EXPECT_THAT(
      faq("--format html").out,
      AllOf(HasSubstr("<table>\n<tr><td>8 GB</td><td><code>4</code></td></tr>\n</table>"),
            HasSubstr("<ol>\n<li value=\"3\">Stop</li>\n<li value=\"4\">Start</li>\n</ol>")));
}

TEST_F(Faq, RefusesColumnsForAPage) {
  const RunResult result = faq("-o a.md --columns url");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("--columns is for the rows of faq"));
}

TEST_F(Faq, ForumTextStaysText) {
  const std::vector<std::string> pieces = {"&lt;img src=x&gt;",
                                           "<img src=x>",
                                           "<script>x</script>",
                                           "!",
                                           "[a](javascript:x)",
                                           "`",
                                           "```",
                                           "<code>`</code>",
                                           "<code>&lt;b&gt;</code>",
                                           "<code>a</code>",
                                           "<br>",
                                           "# ",
                                           "===",
                                           "- ",
                                           "1. ",
                                           "\\",
                                           "*",
                                           "_",
                                           "<a href=\"javascript:x\">j</a>",
                                           "<a href=\"https://ok.example/)\">]k</a>",
                                           "www.bad.example",
                                           "ftp://bad.example",
                                           "::error::",
                                           "\x1b[31m",
                                           " ",
                                           "|",
                                           "<li>",
                                           "<pre>```\n&lt;b&gt;\n::error::</pre>"};
  std::mt19937 random(5);  // NOLINT(cert-msc51-cpp)
  std::vector<TopicBuilder> topics;
  for (int id = 1; id <= 200; ++id) {
    std::string noise;
    for (int i = 0; i < 8; ++i) noise += pieces[random() % pieces.size()];
    const std::string name = {static_cast<char>('a' + id / 26), static_cast<char>('a' + id % 26)};
    topics.push_back(solved(id, code_block("KeyError: 'key_" + name + "'"),
                            "<p>You need to reduce the batch size: " + noise + "</p>")
                         .set("title", json_string(noise)));
  }
  use(topics);
  const std::string markdown = faq("--format markdown --top 200").out;
  EXPECT_THAT(markdown,
              AllOf(HasSubstr("\n## 200. "), Not(HasSubstr("\n::")), Not(HasSubstr("\x1b"))));
  std::string html = faq("--format html --top 200").out;
  html = html.substr(html.find("<section"), html.find("<footer") - html.find("<section"));
  const RE2 ours(
      R"(</?(h2|p|blockquote|pre|code|ul|ol|li|br|section|figure|figcaption|strong|span|div|details|summary)( (class|id|data-wordings)="[^"]*")*>|</a>|<a (name="|href="#)[\w.-]+">|)"
      R"(</?h1>|<!---->|<a href="https://(forum\.example\.org|ok\.example)/[^"]*"( rel="[^"]*")?>)");
  for (std::string text : {rendered(markdown), html}) {
    EXPECT_THAT(text, Not(HasSubstr("<blockquote>\n<h")));
    RE2::GlobalReplace(&text, ours, "");
    const std::size_t tag = text.find('<');
    EXPECT_EQ(tag, std::string::npos) << text.substr(std::min(tag, text.size()), 200);
  }
}

}  // namespace
}  // namespace cuda_err::test
