#include "cli/commands/analyze_flags.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/args/values.hpp"
#include "cli/options/issue_flag.hpp"
#include "report/reports.hpp"
#include "util/ascii.hpp"
#include "util/contains.hpp"
#include "util/error.hpp"

namespace cuda_err::cli {
namespace {

std::vector<Flag> report_flags(AnalyzeFlags& to) {
  return {
      make_flag("report", "NAME", &to.report, "The report to write. The default is `summary`.",
                report::report_names()),
      make_flag("by", "LIST", &to.by,
                "What `summary` groups by. The default is `signature`, and on an HTML page "
                "`known_issue`.",
                report::group_key_names()),
      make_flag(
          "sort", "COLUMN", &to.sort,
          "Sort by this column: text upwards and all else downwards, unless `:asc` or `:desc` "
          "follows."),
      make_flag("top", "N", &to.top, "Keep the first N rows."),
      make_flag(
          "late-after", "DURATION", &to.late_after,
          "A fix is late when it comes more than this after the question. The default is `7d`."),
  };
}

std::vector<Flag> ci_flags(AnalyzeFlags& to) {
  return {
      make_flag(
          "fail-above", "N", &to.fail_above,
          "Write the report, then exit with status 1 if more than N topics pass the filters."),
      make_flag("summary", "FILE", &to.summary_file,
                "Append a Markdown digest to this file, such as `$GITHUB_STEP_SUMMARY`."),
  };
}

std::vector<const report::GroupKey*> group_keys(const std::vector<std::string>& names) {
  std::vector<const report::GroupKey*> keys;
  for (const std::string& name : names) {
    keys.push_back(&report::find_group_key(name));
    if (std::count(keys.begin(), keys.end(), keys.back()) > 1)
      throw Error(fmt::format("--by names '{}' twice", name));
  }
  return keys;
}

}  // namespace

std::vector<Flag> AnalyzeFlags::flags() {
  const Flag folder =
      make_flag("out-dir", "FOLDER", &out_dir,
                "Write every report into this folder, as `summary.csv` and so on, and `run.json`.");
  std::vector<Flag> all =
      joined({in_group("Report", report_flags(*this)), filter.flags(), output.flags(),
              in_group("Output", {folder}), in_group("For CI jobs", ci_flags(*this)),
              input.flags_with_labels()});
  all.push_back(issue_flag(input.issue_file));
  return all;
}

std::vector<std::string> AnalyzeFlags::arguments() const {
  AnalyzeFlags telling = *this;
  telling.input.threads.reset();
  telling.output.path.reset();
  telling.out_dir.reset();
  telling.summary_file.reset();
  std::ranges::sort(telling.input.inputs);
  std::vector<std::string> words = arguments_of(telling.flags());
  words.insert(words.begin(), telling.input.inputs.begin(), telling.input.inputs.end());
  words.insert(words.begin(), "analyze");
  return words;
}

report::Query AnalyzeFlags::query(const rules::RuleSet& rules) const {
  report::Query query = filter.query(rules);
  if (late_after) query.late_after = report::parse_duration("--late-after", *late_after);
  if (!by.empty()) query.by = group_keys(parse_lists("--by", by));
  query.with_issue_columns = names_column("known_issue") || names_column("opening");
  return query;
}

bool AnalyzeFlags::names_column(std::string_view name) const {
  return contains(parse_lists("--columns", output.columns), name) ||
         contains(parse_lists("--by", by), name) || (sort && split(*sort, ':').front() == name);
}

void AnalyzeFlags::shape(report::Table& table) const {
  if (sort) table.sort(*sort);
  if (top) table.keep_first(static_cast<std::size_t>(parse_integer("--top", *top)));
  output.pick_columns(table);
}

}  // namespace cuda_err::cli
