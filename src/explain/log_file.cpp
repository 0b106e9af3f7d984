#include "explain/log_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "read/decode.hpp"
#include "util/error.hpp"
#include "util/file.hpp"

namespace cuda_err::explain {
namespace {

/// Shows each piece as it arrives, though its reader waits for a whole block.
class WatchedFile final : public read::Source {
 public:
  WatchedFile(int descriptor, const std::string& name, const LogFile::OnBytes& on_arrival)
      : descriptor_(descriptor), name_(name), on_arrival_(on_arrival) {}
  ~WatchedFile() override { close(descriptor_); }

 private:
  std::size_t produce(char* to, std::size_t size) override {
    ssize_t got = 0;
    while ((got = ::read(descriptor_, to, size)) < 0) {
      if (errno != EAGAIN && errno != EINTR) throw_file_error(name_, "read");
      pollfd request{.fd = descriptor_, .events = POLLIN};
      poll(&request, 1, -1);
    }
    if (got > 0) on_arrival_({to, static_cast<std::size_t>(got)});
    return static_cast<std::size_t>(got);
  }

  int descriptor_;
  const std::string& name_;
  const LogFile::OnBytes& on_arrival_;
};

}  // namespace

LogFile::LogFile(const std::string& path) : name_(path == "-" ? "standard input" : path) {
  const int descriptor = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw_file_error(name_, "open");
  bytes_ = std::make_unique<WatchedFile>(descriptor, name_, on_arrival_);
  struct stat status {};
  fstat(descriptor, &status);
  if (S_ISDIR(status.st_mode)) {
    throw Error(fmt::format("{}: this is a folder, not a log; a dump goes after --from", name_));
  }
  if (S_ISREG(status.st_mode)) size_ = static_cast<std::uint64_t>(status.st_size);
}

std::string LogFile::read(const OnBytes& on_arrival, const OnBytes& on_text) {
  on_arrival_ = on_arrival;
  const std::unique_ptr<read::Source> text = read::decoded(std::move(bytes_));
  std::string block(std::size_t{1} << 16, '\0');
  bool has_text = false;
  while (const std::size_t size = text->read(block.data(), block.size())) {
    on_text({block.data(), size});
    has_text = true;
  }
  if (text->failure().empty()) return "";
  std::string message = fmt::format("{}: {}", name_, text->failure());
  if (!has_text) throw Error(message);
  return message;
}

}  // namespace cuda_err::explain
