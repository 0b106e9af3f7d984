#pragma once

// A command describes itself once. Parsing, --help, the man page, the shell completions and
// docs/commands.md all come from that description.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace cuda_err::cli {

class Console;

enum class ExitStatus { done = 0, gate_failed = 1, failed = 2 };

/// Where parsing stores an argument: a switch, a value (the last one given wins), or all the values
/// given. It points into something that the command's `run` keeps alive.
using FlagTarget = std::variant<bool*, std::optional<std::string>*, std::vector<std::string>*>;

inline bool is_list(const FlagTarget& target) {
  return std::holds_alternative<std::vector<std::string>*>(target);
}

struct Flag {
  /// Without the dashes.
  std::string name;
  char letter = 0;
  /// Such as "N"; empty for a switch. Shells complete paths for FILE, FOLDER and DUMP.
  std::string value_name;
  /// Whole sentences, with code in `backticks`.
  std::string help;
  /// The heading that it stands under in the help.
  std::string group = "Options";
  /// Listed in the help and offered by the shells. Checking the value is the command's job.
  std::vector<std::string_view> choices;
  bool required = false;
  FlagTarget target;
  /// Optional. True if other flags on the command line settle this one, so that a config file must
  /// not.
  std::function<bool()> is_implied;
};

Flag make_flag(std::string name, std::string value_name, FlagTarget target, std::string help,
               std::vector<std::string_view> choices = {});
std::vector<Flag> in_group(std::string_view group, std::vector<Flag> flags);
std::vector<Flag> joined(const std::vector<std::vector<Flag>>& lists);
/// The flags that are set, as a user would type them: `--family`, `kernel`, `--waiting`.
std::vector<std::string> arguments_of(const std::vector<Flag>& flags);

struct Positional {
  /// Such as "INPUT". Shells complete paths for INPUT, LOG and FILE.
  std::string name;
  std::string help;
  std::vector<std::string_view> choices;
  bool required = true;
  /// A list takes all the remaining arguments.
  FlagTarget target;
};

struct UsageExample {
  /// A sentence on what it is for.
  std::string purpose;
  /// The whole line, such as "cuda-err analyze dump.json".
  std::string command;
};

struct Command {
  std::string name;
  /// One short line, with a capital and no full stop.
  std::string summary;
  /// Optional paragraphs, separated by "\n".
  std::string description;
  std::vector<UsageExample> examples;
  std::vector<Positional> positionals;
  std::vector<Flag> flags;
  /// A command has either subcommands or `run`.
  std::vector<Command> subcommands;
  /// Throws Error for bad usage, bad input or a failed write.
  std::function<ExitStatus(Console&)> run;
};

}  // namespace cuda_err::cli
