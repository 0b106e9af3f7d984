#pragma once

// Runs the built cuda-err as a user would.

#include <sys/types.h>

#include <string>
#include <vector>

#include "support/scratch.hpp"

namespace cuda_err::test {

struct RunOptions {
  /// Standard input, which is a pipe.
  std::string input;
  /// "NAME=value" each. Of the test's own environment, only PATH and sanitizer settings pass.
  std::vector<std::string> environment;
  /// The working folder, if not the test's.
  std::string folder;
  /// Unless 0, standard output is a terminal of this width.
  unsigned short terminal_columns = 0;
  /// Standard error goes to that terminal too, and so shows in `out`.
  bool errors_on_terminal = false;
};

struct RunResult {
  /// As a shell gives it: 128 plus the number of a fatal signal.
  int status = 0;
  std::string out;
  std::string err;
  long peak_kilobytes = 0;
};

/// A running program, for tests that act while it runs. It is killed if the object goes first.
class Process {
 public:
  /// `command` starts with the program's path.
  Process(std::vector<std::string> command, RunOptions options);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  void send(int signal) const;
  RunResult wait();

 private:
  Scratch scratch_;
  pid_t id_ = 0;
  pid_t feeder_ = 0;
  int terminal_ = -1;
};

std::string binary_path();

/// Runs `cuda-err ARGUMENTS` to its end.
RunResult run(std::vector<std::string> arguments, RunOptions options = {});

/// Runs a line of bash, with the built cuda-err first on the PATH.
RunResult run_shell(const std::string& script, RunOptions options = {});

}  // namespace cuda_err::test
