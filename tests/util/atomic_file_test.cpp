#include "util/atomic_file.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "support/scratch.hpp"

namespace cuda_err::test {
namespace {

namespace fs = std::filesystem;

long count_files(const Scratch& scratch) {
  return std::distance(fs::directory_iterator(scratch.folder()), {});
}

TEST(AtomicFile, ReplacesOnlyOnCommit) {
  const Scratch scratch;
  const std::string path = scratch.write("out.csv", "old");
  const std::string large(200'000, 'x');
  AtomicFile(path).write(large);
  EXPECT_EQ(scratch.read("out.csv"), "old");
  write_file(path, large);
  EXPECT_EQ(scratch.read("out.csv"), large);
  EXPECT_EQ(count_files(scratch), 1);
}

TEST(AtomicFile, InterruptedProcessLeavesNothing) {
  const Scratch scratch;
  const auto interrupted = [&] {
    AtomicFile file(scratch.path("out.csv"));
    file.write("half");
    file.flush();
    AtomicFile::remove_temporaries();
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(interrupted(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(count_files(scratch), 0);
}

TEST(AtomicFile, KeepsPermissionsAndHonoursTheUmask) {
  const Scratch scratch;
  const mode_t before = umask(027);
  write_file(scratch.path("out"), "a");
  umask(before);
  EXPECT_EQ(fs::status(scratch.path("out")).permissions(), fs::perms(0640));
  fs::permissions(scratch.path("out"), fs::perms(0604));
  write_file(scratch.path("out"), "b");
  EXPECT_EQ(fs::status(scratch.path("out")).permissions(), fs::perms(0604));
}

TEST(AtomicFile, WritesThroughLinksEvenDanglingOnes) {
  const Scratch scratch;
  fs::create_symlink("real", scratch.path("link"));
  for (const char* content : {"first", "second"}) {
    write_file(scratch.path("link"), content);
    EXPECT_TRUE(fs::is_symlink(scratch.path("link")));
    EXPECT_EQ(scratch.read("real"), content);
  }
}

TEST(AtomicFile, WritesPipesAndOpenDescriptorsInPlace) {
  const Scratch scratch;
  mkfifo(scratch.path("pipe").c_str(), 0600);
  const int reader = open(scratch.path("pipe").c_str(), O_RDONLY | O_NONBLOCK);
  write_file(scratch.path("pipe"), "abc");
  std::string got(3, ' ');
  EXPECT_EQ(read(reader, got.data(), got.size()), 3);
  EXPECT_EQ(got, "abc");
  close(reader);

  const int appender = open(scratch.write("log", "1").c_str(), O_WRONLY | O_APPEND);
  write_file("/dev/fd/" + std::to_string(appender), "2");
  close(appender);
  EXPECT_EQ(scratch.read("log"), "12");
}

TEST(AtomicFile, FailuresNameTheFileAndTheCause) {
  const Scratch scratch;
  const auto failure = [](const std::string& path) {
    return error_of([&] { write_file(path, "x"); }).substr(path.size());
  };
  fs::create_symlink("loop", scratch.path("loop"));
  EXPECT_EQ(failure("/dev/full"), ": cannot write: No space left on device");
  EXPECT_EQ(failure(scratch.path("no/out")), ": cannot write: No such file or directory");
  EXPECT_EQ(failure(scratch.folder()), ": cannot write: Is a directory");
  EXPECT_EQ(failure(scratch.path("loop")), ": cannot write: Too many levels of symbolic links");
}

}  // namespace
}  // namespace cuda_err::test
