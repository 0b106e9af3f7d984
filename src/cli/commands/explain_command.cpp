#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/options/forum_inputs.hpp"
#include "cli/options/output.hpp"
#include "cli/terminal/layout.hpp"
#include "cli/terminal/progress.hpp"
#include "cli/views/explain_view.hpp"
#include "logs/log_file.hpp"
#include "logs/log_scanner.hpp"
#include "read/sniff.hpp"
#include "report/table/number_words.hpp"
#include "util/ascii.hpp"
#include "util/error.hpp"

namespace cuda_err::cli {
namespace {

using report::counted;

struct ExplainFlags {
  std::optional<std::string> log;
  std::optional<std::string> ask;
  bool tee = false;
  InputFlags input;
  OutputFlags output;
};

void check_sources(const ExplainFlags& flags) {
  if (flags.ask) {
    if (flags.log || flags.tee)
      throw Error("--ask takes the place of a log: give one or the other");
    if (trim(*flags.ask).empty()) throw Error("--ask needs a question");
    return;
  }
  if (!flags.log && Console::input_is_terminal()) {
    throw Error(
        "no log given: name a file, pipe one in, or give - to paste one\n"
        "For examples and options, run 'cuda-err explain --help'.");
  }
  const std::vector<std::string>& dumps = flags.input.inputs;
  if (flags.log.value_or("-") == "-" && std::count(dumps.begin(), dumps.end(), "-") != 0) {
    throw Error("the log and --from cannot both be standard input");
  }
}

logs::ScannedLog scan_log(logs::LogFile& log, const rules::RuleSet& rules,
                          const ExplainFlags& flags, Console& console) {
  logs::LogScanner scanner(rules);
  Progress progress(console, "Reading the log", Progress::Unit::bytes);
  std::optional<AtomicFile> copy;
  if (flags.tee) copy.emplace("-");
  std::uint64_t done = 0;
  char last_byte = '\n';
  const auto on_arrival = [&](std::string_view bytes) {
    done += bytes.size();
    last_byte = bytes.back();
    if (copy) {
      copy->write(bytes);
      copy->flush();
    } else if (log.size() != 0) {
      progress.update(done, log.size());
    }
  };
  const std::string damage =
      log.read(on_arrival, [&](std::string_view text) { scanner.feed(text); });
  // The report starts on a line of its own.
  if (copy && last_byte != '\n' && flags.output.path.value_or("-") == "-") write_file("-", "\n");
  if (!damage.empty()) console.warn(damage);
  return scanner.finish();
}

std::string closing_line(const logs::ScannedLog& scanned, const std::vector<index::Forum>& forums) {
  std::string searched = counted(index::total_topics(forums), "topic");
  if (forums.size() > 1) searched += " of " + counted(forums.size(), "source");
  if (!scanned.errors.empty() && scanned.errors.front().is_asked)
    return "Searched " + (forums.empty() ? "the rules" : searched) + ".";
  const auto unknown = std::count_if(scanned.errors.begin(), scanned.errors.end(),
                                     [](const logs::LogError& error) { return !error.rule; });
  std::string line = fmt::format("{} in {}", counted(scanned.errors.size(), "error"),
                                 counted(scanned.lines, "line"));
  if (unknown != 0) line += fmt::format(", {} of them unknown", unknown);
  if (!forums.empty()) line += "; searched " + searched;
  return line + ".";
}

void write_errors(std::vector<report::Explanation> errors, const ExplainFlags& flags,
                  Output& output) {
  if (output.format() != write::Format::table || !flags.output.columns.empty()) {
    return output.finish(report::errors_table(std::move(errors), !flags.input.inputs.empty()));
  }
  const write::Target& target = output.target();
  const Screen screen{.colour = target.colour, .width = target.width.value_or(widest_prose)};
  target.write(explain_view(errors, screen));
  output.commit();
}

ExitStatus run(const ExplainFlags& flags, Console& console) {
  check_sources(flags);
  const bool with_forum = !flags.input.inputs.empty();
  report::Table columns = report::errors_table({}, with_forum);
  flags.output.pick_columns(columns);
  const auto rules = rules::RuleSet::load(flags.input.rule_files);
  const index::Inputs from = forum_inputs(flags.input, rules, console);
  std::optional<logs::LogFile> log;
  if (!flags.ask) log.emplace(flags.log.value_or("-"));
  std::vector<std::string> inputs = flags.input.paths();
  if (flags.log) inputs.push_back(*flags.log);
  Output output(flags.output, inputs, console);
  if (flags.log && (store::is_database(*flags.log) || read::looks_like_dump(*flags.log))) {
    console.warn(fmt::format("{} is read as a log, but looks like a dump, which goes after --from",
                             *flags.log));
  }

  // The dump comes first, so that a fault in it does not show only after hours of a job's output.
  const std::vector<index::Forum> forums = index::open_forums(from);
  const logs::ScannedLog scanned = log ? scan_log(*log, rules, flags, console)
                                       : index::read_question(flags.ask.value_or(""), rules);
  if (flags.ask && !with_forum && !scanned.errors.front().rule)
    throw Error("the question names no known error; add --from DUMP to search a forum for it");
  const auto help = index::ask_forums(forums, scanned.errors, rules);
  write_errors(report::explanations_of(scanned, rules, help), flags, output);

  if (scanned.lines_left_out != 0) {
    console.warn(fmt::format("left out {} with other errors that no rule knows",
                             counted(scanned.lines_left_out, "line")));
  }
  console.note(closing_line(scanned, forums));
  return ExitStatus::done;
}

std::vector<Flag> flags_of(ExplainFlags& values) {
  std::vector<Flag> flags = {
      {.name = "from",
       .value_name = "DUMP",
       .help = "Add each error's commonest fixes, and solved threads with the same problem, from "
               "this dump or index. May be repeated.",
       .target = &values.input.inputs},
      {.name = "ask",
       .value_name = "TEXT",
       .help = "Take this question in words in place of a log.",
       .target = &values.ask},
      {.name = "tee",
       .help = "Pass the log on to standard output as it comes, and explain it at its end.",
       .target = &values.tee}};
  return joined({flags, values.input.flags_with_labels(), values.output.flags()});
}

}  // namespace

Command explain_command() {
  const auto values = std::make_shared<ExplainFlags>();
  return {.name = "explain",
          .summary = "Name the errors in a log, root cause first, with their known fixes",
          .examples = {{"What went wrong, and what to try.", "cuda-err explain train.log"},
                       {"Also what fixed it for others.", "cuda-err explain train.log --from raw/"},
                       {"Solved threads for a question.",
                        "cuda-err explain --from raw/ --ask 'loss is nan with amp'"},
                       {"Watch a job, and explain its end.",
                        "python train.py 2>&1 | cuda-err explain --tee"},
                       {"For a script.", "cuda-err explain train.log --format json"}},
          .positionals = {{.name = "LOG",
                           .help = "A log of any size. The default, or `-`, is standard input.",
                           .required = false,
                           .target = &values->log}},
          .flags = flags_of(*values),
          .run = [values](Console& console) { return run(*values, console); }};
}

}  // namespace cuda_err::cli
