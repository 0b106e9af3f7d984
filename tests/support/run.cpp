#include "support/run.hpp"

#include <fcntl.h>
#include <pty.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <utility>

namespace cuda_err::test {
namespace {

int checked(int result) {
  if (result < 0) throw Error("cannot start the program under test");
  return result;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

void add_inherited(std::vector<std::string>& environment) {
  const std::string folder = std::filesystem::path(binary_path()).parent_path();
  const char* path = std::getenv("PATH");
  environment.push_back("PATH=" + folder + ":" + (path == nullptr ? "/usr/bin:/bin" : path));
  for (const char* name : {"ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS", "LD_LIBRARY_PATH"}) {
    if (const char* value = std::getenv(name)) {
      environment.push_back(std::string(name) + "=" + value);
    }
  }
}

int create(const std::string& path) {
  return checked(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
}

/// Returns the program's side. Line ends are left as the program writes them.
int open_terminal(unsigned short columns, int& our_side) {
  const winsize size{.ws_row = 24, .ws_col = columns};
  termios settings{};
  cfmakeraw(&settings);
  int their_side = -1;
  checked(openpty(&our_side, &their_side, nullptr, &settings, &size));
  return their_side;
}

/// Returns the reading end of a pipe that a child process fills with `input`.
int feed(std::string_view input, pid_t& feeder) {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC));
  if (!input.empty()) feeder = checked(fork());
  if (!input.empty() && feeder == 0) {
    close(ends[0]);
    _exit(write(ends[1], input.data(), input.size()) < 0 ? 1 : 0);
  }
  close(ends[1]);
  return ends[0];
}

}  // namespace

Process::Process(std::vector<std::string> command, RunOptions options) {
  add_inherited(options.environment);
  const std::vector<char*> arguments = pointers_to(command);
  const std::vector<char*> environment = pointers_to(options.environment);
  const int in = feed(options.input, feeder_);
  const int out = options.terminal_columns == 0
                      ? create(scratch_.path("out"))
                      : open_terminal(options.terminal_columns, terminal_);
  const int err = create(scratch_.path("err"));
  id_ = checked(fork());
  if (id_ == 0) {
    dup2(in, STDIN_FILENO);
    dup2(out, STDOUT_FILENO);
    dup2(options.errors_on_terminal ? out : err, STDERR_FILENO);
    std::signal(SIGINT, SIG_DFL);
    if (options.folder.empty() || chdir(options.folder.c_str()) == 0) {
      execve(arguments[0], arguments.data(), environment.data());
    }
    _exit(127);
  }
  for (const int descriptor : {in, out, err}) close(descriptor);
}

Process::~Process() {
  for (const pid_t child : {id_, feeder_}) {
    if (child == 0) continue;
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
  }
  if (terminal_ >= 0) close(terminal_);
}

void Process::send(int signal) const {
  if (id_ != 0) kill(id_, signal);
}

RunResult Process::wait() {
  RunResult result;
  std::array<char, 4096> block{};
  for (ssize_t size = 0; (size = read(terminal_, block.data(), block.size())) > 0;) {
    result.out.append(block.data(), static_cast<std::size_t>(size));
  }
  int status = 0;
  rusage usage{};
  checked(wait4(id_, &status, 0, &usage));
  id_ = 0;
  result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  result.peak_kilobytes = usage.ru_maxrss;
  if (terminal_ < 0) result.out = scratch_.read("out");
  result.err = scratch_.read("err");
  return result;
}

std::string binary_path() { return CUDA_ERR_BINARY; }

RunResult run(std::vector<std::string> arguments, RunOptions options) {
  arguments.insert(arguments.begin(), binary_path());
  return Process(std::move(arguments), std::move(options)).wait();
}

RunResult run_shell(const std::string& script, RunOptions options) {
  return Process({"/bin/bash", "-c", script}, std::move(options)).wait();
}

}  // namespace cuda_err::test
