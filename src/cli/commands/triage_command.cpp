#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/options/forum_inputs.hpp"
#include "cli/options/output.hpp"
#include "cli/options/same_file.hpp"
#include "cli/options/summary_file.hpp"
#include "cli/terminal/layout.hpp"
#include "cli/terminal/progress.hpp"
#include "cli/views/explain_view.hpp"
#include "logs/triage.hpp"
#include "report/logs/baseline.hpp"
#include "report/table/number_words.hpp"
#include "util/contains.hpp"
#include "util/error.hpp"
#include "write/triage_digest.hpp"

namespace cuda_err::cli {
namespace {

struct TriageFlags {
  std::vector<std::string> logs;
  std::vector<std::string> baselines;
  bool fail_on_new = false;
  std::optional<std::string> summary_file;
  InputFlags input;
  OutputFlags output;
};

/// The files that the run must not replace. A baseline may be renewed in place.
std::vector<std::string> protected_paths(const TriageFlags& flags) {
  std::vector<std::string> paths = flags.input.paths();
  paths.insert(paths.end(), flags.logs.begin(), flags.logs.end());
  return paths;
}

void check_triage_flags(const TriageFlags& flags) {
  if (flags.fail_on_new && flags.baselines.empty())
    throw Error("--fail-on-new needs --baseline FILE, the output of an earlier run");
  if (contains(flags.logs, "-") && contains(flags.input.inputs, "-"))
    throw Error("a log and --from cannot both be standard input");
  if (flags.summary_file)
    check_summary_file(*flags.summary_file, flags.output.path, protected_paths(flags));
  report::Table columns = report::failures_table({}, !flags.input.inputs.empty());
  flags.output.pick_columns(columns);
}

/// A run's own files may lie among the logs, and hold the text of errors too.
std::vector<std::string> files_to_read(const TriageFlags& flags) {
  std::vector<std::string> own = flags.input.paths();
  own.insert(own.end(), flags.baselines.begin(), flags.baselines.end());
  if (flags.summary_file) own.push_back(*flags.summary_file);
  // Without a table's extension, the output may be a log that was named by mistake.
  const std::string output = flags.output.path.value_or("-");
  if (write::format_of_path(output).value_or(write::Format::table) != write::Format::table)
    own.push_back(output);
  std::vector<std::string> files = logs::list_logs(flags.logs);
  std::erase_if(files, [&](const std::string& file) {
    const auto is_it = [&](const std::string& path) { return is_same_file(path, file); };
    return std::ranges::any_of(own, is_it) && !contains(flags.logs, file);
  });
  // A gate must not pass because the jobs wrote their logs elsewhere.
  if (files.empty()) throw Error(fmt::format("{}: no logs in this folder", flags.logs.front()));
  return files;
}

logs::Triage read_logs(const std::vector<std::string>& files, const logs::LogScanner& scanner,
                       unsigned threads, Console& console) {
  Progress progress(console, "Reading logs", Progress::Unit::items);
  return logs::triage(files, scanner, threads,
                      [&](std::size_t done) { progress.update(done, files.size()); });
}

void write_failures(const logs::Triage& triage, const rules::RuleSet& rules,
                    const std::vector<index::Forum>& forums, const TriageFlags& flags,
                    Output& output) {
  logs::ScannedLog causes;
  for (const logs::Failure& failure : triage.failures) causes.errors.push_back(failure.error);
  const auto help = index::ask_forums(forums, causes.errors, rules);
  std::vector<report::Explanation> rows = report::explanations_of(causes, rules, help);
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i].failure = &triage.failures[i];

  if (output.format() != write::Format::table || !flags.output.columns.empty())
    return output.finish(report::failures_table(std::move(rows), !forums.empty()));
  const write::Target& target = output.target();
  target.write(
      triage_view(rows, {.colour = target.colour, .width = target.width.value_or(widest_prose)}));
  output.commit();
}

ExitStatus run_triage(const TriageFlags& flags, Console& console) {
  check_triage_flags(flags);
  const auto rules = rules::RuleSet::load(flags.input.rule_files);
  const index::Inputs from = forum_inputs(flags.input, rules, console);
  const logs::LogScanner scanner(rules);
  report::Baseline baseline;
  for (const std::string& path : flags.baselines) baseline.add(path, scanner);
  const std::vector<std::string> files = files_to_read(flags);
  refuse_overwriting(flags.output.path, files);
  Output output(flags.output, protected_paths(flags), console);
  const std::vector<index::Forum> forums = index::open_forums(from);

  logs::Triage triage = read_logs(files, scanner, from.options.read.threads, console);
  for (const std::string& warning : triage.warnings) console.warn(warning);
  for (logs::Failure& failure : triage.failures) {
    if (!flags.baselines.empty()) failure.is_new = !baseline.has(failure);
  }
  write_failures(triage, rules, forums, flags, output);
  if (flags.summary_file)
    append_summary(*flags.summary_file, write::triage_digest(triage, rules, flags.fail_on_new));
  console.note(report::describe_triage(triage));

  if (!flags.fail_on_new || triage.new_failures() == 0) return ExitStatus::done;
  console.error("the gate failed: " + report::counted(triage.new_failures(), "new failure"));
  return ExitStatus::gate_failed;
}

std::vector<Flag> triage_flags(TriageFlags& values) {
  std::vector<Flag> flags = {
      {.name = "baseline",
       .value_name = "FILE",
       .help =
           "Mark as new the failures that this output of an earlier run lacks. May be repeated.",
       .target = &values.baselines},
      {.name = "fail-on-new",
       .help = "Exit with status 1 if a failure is new.",
       .target = &values.fail_on_new},
      {.name = "summary",
       .value_name = "FILE",
       .help = "Append a digest in Markdown to this file, such as $GITHUB_STEP_SUMMARY.",
       .target = &values.summary_file},
      {.name = "from",
       .value_name = "DUMP",
       .help = "Add each failure's commonest fixes, and solved threads with the same problem, from "
               "this dump or index. May be repeated.",
       .target = &values.input.inputs}};
  return joined({flags, values.input.flags_with_labels(), values.output.flags()});
}

}  // namespace

Command triage_command() {
  const auto values = std::make_shared<TriageFlags>();
  return {.name = "triage",
          .summary = "Group many logs by their root cause, and tell which failures are new",
          .examples = {{"The distinct failures of last night.", "cuda-err triage logs/"},
                       {"Keep them as a baseline.", "cuda-err triage logs/ -o seen.csv"},
                       {"Fail a CI job on any other.",
                        "cuda-err triage logs/ --baseline seen.csv --fail-on-new"}},
          .positionals = {{.name = "LOG",
                           .help = "A log, a folder with all below it, or `-` for standard input.",
                           .target = &values->logs}},
          .flags = triage_flags(*values),
          .run = [values](Console& console) { return run_triage(*values, console); }};
}

}  // namespace cuda_err::cli
