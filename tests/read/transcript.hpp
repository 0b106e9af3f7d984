#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "read/read_options.hpp"

namespace cuda_err::test {

/// All that the reader gave, in a form that is easy to compare.
struct Transcript {
  /// Every field of each record, one record a line, sorted. Empty after an error.
  std::vector<std::string> records;
  std::vector<std::string> categories;
  std::vector<std::string> warnings;
  std::string error;
  std::size_t files_passed_over = 0;
  std::size_t records_passed_over = 0;

  bool operator==(const Transcript&) const = default;
};

/// Reads `content` from memory, as the file `a.json`.
Transcript read_text(std::string_view content, const read::ReadOptions& options = {});

/// Reads the inputs that `options` names.
Transcript read_inputs(const read::ReadOptions& options);

}  // namespace cuda_err::test
