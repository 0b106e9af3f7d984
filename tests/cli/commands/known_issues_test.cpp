#include "analyze_forum.hpp"

namespace cuda_err::test {
namespace {

using testing::HasSubstr;

class KnownIssues : public Analyze {
 protected:
  static TopicBuilder pasted(int id, std::string_view error) {
    return TopicBuilder(id, "Help").day(id).post("asker", 0, code_block(error));
  }
  static TopicBuilder told(int id, std::string_view title) {
    return TopicBuilder(id, title).day(id).post("asker", 0,
                                                std::string(title) + ". What is wrong?");
  }
  static TopicBuilder lacks(int id, const std::string& library) {
    return pasted(id, "ImportError: " + library + ".so.1: cannot open shared object file");
  }

  std::string issue_ids(const std::string& more = "") const {
    return rows("--report topics --columns known_issue " + more);
  }
};

TEST_F(KnownIssues, ANarrowSignatureOrSymptomIsOneIssue) {
  use({pasted(1, out_of_memory), told(2, "Every image comes out black"),
       pasted(3, "RuntimeError: cuda runtime error (2) : out of memory"),
       told(4, "I only get black pictures")});
  EXPECT_EQ(issue_ids(), "memory.cuda_oom black-images memory.cuda_oom black-images ");
  EXPECT_EQ(rows("--by known_issue --columns known_issue,topics"),
            "black-images,2 memory.cuda_oom,2 ");
  EXPECT_EQ(rows("--report topics --sort known_issue:asc --columns topic_id"), "2 4 1 3 ");
}

TEST_F(KnownIssues, ABroadSignatureSplitsByWhatItNames) {
  use({lacks(1, "libheron"), lacks(2, "libotter"), lacks(3, "libheron")});
  EXPECT_EQ(rows("--by known_issue --columns known_issue,topics"),
            "importerror-libheron-so-cannot-open-1,2 importerror-libotter-so-cannot-open-2,1 ");
}

TEST_F(KnownIssues, AQuestionThatReportsNoFailureHasNone) {
  use({TopicBuilder(1, "Any plans for a larger model?")
           .post("asker", 0, "Thanks for the great work!")});
  EXPECT_EQ(rows("--report topics --columns topic_id,known_issue"), "1, ");
}

TEST_F(KnownIssues, AreTheSameInAnyOrderAndOnAnyThreads) {
  std::vector<TopicBuilder> topics;
  for (int id = 1; id <= 600; ++id)
    topics.push_back(lacks(id, std::string("libheron") + static_cast<char>('a' + id % 7)));
  use(topics);
  const std::string first = issue_ids("--threads 1");
  EXPECT_EQ(rows("--by known_issue --columns topics"), "86 86 86 86 86 85 85 ");
  std::ranges::reverse(topics);
  use(topics);
  EXPECT_EQ(issue_ids("--threads 3"), first);
}

TEST_F(KnownIssues, LabelsComeBackFromAnUntidyTableAndLaterTopicsJoin) {
  use({lacks(1, "libheron"), told(2, "The bird library is absent"), lacks(3, "libheron"),
       pasted(4, out_of_memory)});
  scratch.write("groups.md",
                "Here is the table.\n\n```\n| topic_id | known_issue |\n|---|:--|\n| 1 | "
                "**Missing heron** |\n"
                "| 2 | `missing-heron` |\n| 4 | - |\n```\nTell me if you need anything more.\n");
  EXPECT_EQ(rows("--report topics --columns topic_id,known_issue --labels groups.md"),
            "1,missing-heron 2,missing-heron 3,missing-heron 4, ");
}

TEST_F(KnownIssues, AColumnNamedEvidenceErasesNothing) {
  use({pasted(1, out_of_memory)});
  scratch.write("own.csv", "topic_id,status,signature,evidence\n1,open,,read it twice\n");
  EXPECT_EQ(rows("--report topics --columns signature,status --labels own.csv"),
            "memory.cuda_oom,open ");
}

TEST_F(KnownIssues, DuplicatesNamesASolvedTwinOrNone) {
  use({pasted(1, out_of_memory).post("helper", 1, "Reduce the batch size.").accepted(),
       pasted(2, out_of_memory), pasted(3, out_of_memory), lacks(4, "libheron"),
       lacks(5, "libotter")});
  EXPECT_EQ(rows("--report duplicates --waiting --columns topic_id,duplicate_of,fix_excerpt"),
            "2,1,Reduce the batch size. 3,1,Reduce the batch size. ");
}

}  // namespace
}  // namespace cuda_err::test
