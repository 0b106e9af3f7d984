#include <gmock/gmock.h>

#include <cuda_err/cuda_err.hpp>

#include "support/forum_builder.hpp"
#include "support/scratch.hpp"

namespace cuda_err::test {
namespace {

using testing::HasSubstr;

TEST(Api, NamesTheRelease) { EXPECT_EQ(version(), CUDA_ERR_VERSION); }

TEST(Api, ExplainsALog) {
  const auto errors = explain_log("step 1\nRuntimeError: CUDA out of memory.\nWidgetError: bent\n");
  ASSERT_EQ(errors.size(), 2);
  EXPECT_EQ(errors[0].signature, "memory.cuda_oom");
  EXPECT_EQ(errors[0].role, "cause");
  EXPECT_EQ(errors[0].line, 2);
  EXPECT_NE(errors[0].advice, "");
  EXPECT_EQ(errors[1].signature, "");
  EXPECT_EQ(errors[1].text, "WidgetError: bent");
}

TEST(Api, AnalyzesADump) {
  const Scratch scratch;
  const std::string dump = scratch.write(
      "dump.json", dump_json({TopicBuilder(7, "Crash")
                                  .post("asker", 0, code_block("RuntimeError: CUDA out of memory."))
                                  .post("helper", 1.5, "Reduce the batch size.")
                                  .accepted()}));
  const DumpSummary summary = analyze_dump({dump});
  ASSERT_EQ(summary.topics.size(), 1);
  const TopicSummary& topic = summary.topics[0];
  EXPECT_EQ(topic.signature, "memory.cuda_oom");
  EXPECT_EQ(topic.status, "accepted");
  EXPECT_EQ(topic.time_to_resolution_hours, 1.5);
  EXPECT_EQ(topic.fix_url, "https://forum.example.org/t/topic-7/7/2");
  EXPECT_THAT(topic.fix_kinds, testing::Contains("reduce_batch_size"));
}

TEST(Api, BadInputIsAStandardException) {
  EXPECT_THAT([] { analyze_dump({"absent.json"}); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("absent.json")));
  EXPECT_THAT([] { explain_log("", {.rule_files = {"absent.toml"}}); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("absent.toml")));
}

}  // namespace
}  // namespace cuda_err::test
