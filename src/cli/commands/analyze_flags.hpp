#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/args/command.hpp"
#include "cli/options/filter_flags.hpp"
#include "cli/options/input_flags.hpp"
#include "cli/options/output.hpp"
#include "report/select/selection.hpp"

namespace cuda_err::cli {

/// The flags of `analyze`, as they were typed.
struct AnalyzeFlags {
  InputFlags input;
  FilterFlags filter;
  OutputFlags output;
  std::optional<std::string> out_dir;

  std::optional<std::string> report;
  std::vector<std::string> by;
  std::optional<std::string> sort;
  std::optional<std::string> top;
  std::optional<std::string> late_after;

  std::optional<std::string> fail_above;
  std::optional<std::string> summary_file;

  /// They point into this object.
  std::vector<Flag> flags();

  /// Those that decide what the reports say, from the command line or a config file, in a fixed
  /// order.
  std::vector<std::string> arguments() const;

  // Each throws Error for a bad value.

  report::Query query(const rules::RuleSet& rules) const;
  /// Whether --columns, --by or --sort names it.
  bool names_column(std::string_view name) const;
  /// Applies --sort, --top and --columns.
  void shape(report::Table& table) const;
};

}  // namespace cuda_err::cli
