#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "util/error.hpp"

namespace cuda_err::test {

/// A new temporary folder, removed with its contents when the object goes.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::filesystem::path& folder() const { return folder_; }
  std::string path(std::string_view name) const { return folder_ / name; }
  /// Makes the file and its parent folders, and returns its full path.
  std::string write(std::string_view name, std::string_view content) const;
  std::string read(std::string_view name) const;

 private:
  std::filesystem::path folder_;
};

/// The message of the Error that `action` throws.
template <typename Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

}  // namespace cuda_err::test
