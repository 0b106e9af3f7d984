#include <gmock/gmock.h>

#include "support/run.hpp"

namespace cuda_err::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Frame, VersionNamesTheRelease) {
  const RunResult result = run({"--version"});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "cuda-err " CUDA_ERR_VERSION "\n");
}

TEST(Frame, HelpLeadsWithExamples) {
  const RunResult result = run({"--help"});
  EXPECT_EQ(result.status, 0);
  EXPECT_LT(result.out.find("Examples:"), result.out.find("Usage:"));
  EXPECT_EQ(run({"help"}).out, result.out);
}

TEST(Frame, ColourIsForTerminalsThatWantIt) {
  const auto help = [](const RunOptions& options) { return run({"--help"}, options).out; };
  EXPECT_THAT(help({.terminal_columns = 80}), HasSubstr("\x1b["));
  EXPECT_THAT(help({}), Not(HasSubstr("\x1b")));
  EXPECT_THAT(help({.environment = {"NO_COLOR=1"}, .terminal_columns = 80}),
              Not(HasSubstr("\x1b")));
  EXPECT_THAT(help({.environment = {"TERM=dumb"}, .terminal_columns = 80}), Not(HasSubstr("\x1b")));
  EXPECT_THAT(run({"--color", "always", "--help"}).out, HasSubstr("\x1b["));
}

TEST(Frame, FailedWriteIsAnError) {
  const RunResult result = run_shell("cuda-err --help > /dev/full");
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.err,
            "cuda-err: error: standard output: cannot write: No space left on device\n");
}

}  // namespace
}  // namespace cuda_err::test
