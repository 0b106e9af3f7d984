#include "read/io/inputs.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <set>
#include <tuple>
#include <utility>

#include "util/ascii.hpp"
#include "util/error.hpp"
#include "util/file.hpp"

namespace cuda_err::read {
namespace {

using FileIdentity = std::pair<dev_t, ino_t>;

enum class NameKind : std::uint8_t { other, json, csv };

NameKind kind_of(std::string_view file_name) {
  // macOS leaves a `._NAME` beside each file on a foreign disk, and Emacs a `.#NAME`.
  if (file_name.starts_with("._") || file_name.starts_with(".#")) return NameKind::other;
  const std::string lowered = to_lower(file_name);
  std::string_view name = lowered;
  // Compression that cannot be read is listed too, so that it is refused and not overlooked.
  for (const std::string_view ending : {".gz", ".gzip", ".zst", ".zstd", ".xz", ".bz2", ".lz4"}) {
    if (name.ends_with(ending)) name.remove_suffix(ending.size());
  }
  if (name.ends_with(".csv")) return NameKind::csv;
  return name.ends_with(".json") || name.ends_with(".jsonl") || name.ends_with(".ndjson")
             ? NameKind::json
             : NameKind::other;
}

std::vector<std::string> names_in(const std::string& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  if (error) throw Error(fmt::format("{}: cannot open: {}", folder, error.message()));
  std::sort(names.begin(), names.end());
  return names;
}

/// github-backup also saves the code of repositories and gists, and the files that people attached.
/// JSON among those is no part of the export, and is often not even valid.
bool holds_backed_up_files(const std::filesystem::path& path) {
  const auto exists = [](const std::filesystem::path& other) {
    return access(other.c_str(), F_OK) == 0;
  };
  const std::string name = path.filename();
  const std::filesystem::path parent = path.parent_path();
  if (name == "attachments") {
    std::error_code error;
    const std::string kind = std::filesystem::canonical(parent, error).filename();
    return kind == "issues" || kind == "pulls" || kind == "discussions";
  }
  const bool is_clone = (name == "repository" || name == "wiki") && exists(path / ".git");
  const bool is_starred = parent.parent_path().parent_path().filename() == "starred";
  if (is_clone && (is_starred || exists(parent / "gist.json"))) return true;
  return (is_clone || name == "releases") &&
         (exists(parent / "issues") || exists(parent / "discussions"));
}

class Lister {
 public:
  void add_input(const std::string& path) {
    struct stat status = {};
    if ((path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status)) != 0) {
      throw_file_error(path, "open");
    }
    if (S_ISDIR(status.st_mode) && path != "-") {
      std::set<FileIdentity> visited;
      add_folder(path, status, visited);
    } else {
      add_file(path, status);
    }
  }

  std::vector<InputFile> finish() {
    const auto pipes = std::stable_partition(files_.begin(), files_.end(), [](const Found& found) {
      return found.file.size.has_value();
    });
    std::sort(files_.begin(), pipes, [](const Found& a, const Found& b) {
      return std::tie(a.file.path, a.file.only_if_posts) <
             std::tie(b.file.path, b.file.only_if_posts);
    });
    std::vector<InputFile> files;
    std::set<FileIdentity> seen;
    for (auto& [file, identity] : files_) {
      // Some file systems give no inode numbers.
      if (identity.second == 0 || seen.insert(identity).second) files.push_back(std::move(file));
    }
    return files;
  }

 private:
  struct Found {
    InputFile file;
    FileIdentity identity;
  };

  void add_file(const std::string& path, const struct stat& status, bool only_if_posts = false) {
    InputFile file = {.path = path, .only_if_posts = only_if_posts};
    if (S_ISREG(status.st_mode)) file.size = status.st_size;
    files_.push_back({std::move(file), {status.st_dev, status.st_ino}});
  }

  void add_folder(const std::string& folder, const struct stat& own,
                  std::set<FileIdentity>& visited) {
    if (!visited.emplace(own.st_dev, own.st_ino).second) return;
    for (const std::string& name : names_in(folder)) {
      const std::string path = std::filesystem::path(folder) / name;
      struct stat status = {};
      const NameKind kind = kind_of(name);
      if (stat(path.c_str(), &status) != 0) {
        if (errno != ENOENT && errno != ELOOP && errno != ENOTDIR) throw_file_error(path, "open");
        // A link that leads nowhere: reading it gives the cause, and `skip_bad` can pass it.
        if (kind == NameKind::json) files_.push_back({{path, 0}});
      } else if (S_ISDIR(status.st_mode)) {
        if (!holds_backed_up_files(path)) add_folder(path, status, visited);
      } else if (S_ISREG(status.st_mode) && kind != NameKind::other) {
        add_file(path, status, kind == NameKind::csv);
      }
    }
  }

  std::vector<Found> files_;
};

}  // namespace

std::string InputFile::name() const { return path == "-" ? "stdin" : path; }

std::vector<InputFile> list_files(const std::vector<std::string>& inputs) {
  if (inputs.empty()) throw Error("no input given");
  Lister lister;
  for (const std::string& input : inputs) lister.add_input(input);
  std::vector<InputFile> files = lister.finish();
  if (!files.empty()) return files;
  throw Error(inputs.front() +
              ": no topics found: the folder has no .json, .jsonl, .ndjson or .csv file");
}

}  // namespace cuda_err::read
