#pragma once

// The public interface of cuda-err. Fields mean what the command line's columns of the same name
// mean, and text that is unknown is empty. The functions print nothing, and any number of threads
// may call them at once. Bad input throws std::runtime_error, which names the file and the cause.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#define CUDA_ERR_API __attribute__((visibility("default")))

namespace cuda_err {

/// One error of a log, with all its repeats.
struct LogError {
  std::string signature;  ///< such as `memory.cuda_oom`; empty if no rule knows the error
  std::string role;       ///< `cause`, `symptom` or `warning`
  std::uint64_t line = 0;
  std::uint64_t count = 0;
  std::string meaning;
  std::string advice;
  std::string text;
};

/// A forum topic: its error, and how it ended.
struct TopicSummary {
  std::int64_t topic_id = 0;
  std::string title;
  std::string url;
  std::string signature;  ///< the primary one
  std::string status;
  bool is_resolved = false;
  std::optional<double> time_to_resolution_hours;
  std::string fix_url;
  std::vector<std::string> fix_kinds;  ///< likeliest first
  std::string fix_excerpt;
};

struct DumpSummary {
  std::vector<TopicSummary> topics;  ///< by id
  std::vector<std::string> warnings;
};

struct Options {
  /// They add to the built-in rules, or override them.
  std::vector<std::string> rule_files;
  /// For reading dumps; 0 means all cores.
  unsigned threads = 0;
};

/// Such as "1.0.0".
CUDA_ERR_API std::string version();

/// The errors in UTF-8 text, root cause first. Each call sets the rules up anew, so give it a whole
/// log rather than one line at a time.
CUDA_ERR_API std::vector<LogError> explain_log(std::string_view log, const Options& options = {});

/// The topics of one forum. `inputs` are files and folders, as for `cuda-err analyze`.
CUDA_ERR_API DumpSummary analyze_dump(const std::vector<std::string>& inputs,
                                      const Options& options = {});

}  // namespace cuda_err
