#include "cli/args/describe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/args/common_flags.hpp"
#include "util/ascii.hpp"

namespace cuda_err::cli {
namespace {

std::string term_of(const Positional& positional) {
  return positional.name + (is_list(positional.target) ? "..." : "");
}

std::string with_choices(const std::string& help, const std::vector<std::string_view>& choices) {
  if (choices.empty()) return help;
  return fmt::format("{} Choose from: `{}`.", help, fmt::join(choices, "`, `"));
}

HelpItem item_of(const Flag& flag) {
  HelpItem item{"--" + flag.name, with_choices(flag.help, flag.choices)};
  if (flag.letter != 0) item.term = fmt::format("-{}, {}", flag.letter, item.term);
  if (!flag.value_name.empty()) item.term += " " + flag.value_name;
  return item;
}

void collect(const NamedCommand& named, std::vector<NamedCommand>& all) {
  all.push_back(named);
  for (const Command& command : named.command->subcommands) {
    collect({named.path + " " + command.name, &command}, all);
  }
}

}  // namespace

std::vector<Flag> with_common_flags(const Command& command, const std::vector<Flag>& common) {
  return joined({command.flags, common});
}

std::vector<NamedCommand> all_commands(const Command& root) {
  std::vector<NamedCommand> all;
  collect({root.name, &root}, all);
  return all;
}

std::vector<std::string_view> subcommand_names(const Command& command) {
  std::vector<std::string_view> names;
  for (const Command& subcommand : command.subcommands) names.emplace_back(subcommand.name);
  return names;
}

std::vector<std::string_view> paragraphs_of(const Command& command) {
  std::vector<std::string_view> paragraphs = split(command.description, '\n');
  std::erase(paragraphs, "");
  return paragraphs;
}

bool is_root(const NamedCommand& named) { return named.path == named.command->name; }

std::string usage_of(const NamedCommand& named) {
  std::string usage = named.path;
  if (!named.command->run) usage += " COMMAND";
  for (const Positional& positional : named.command->positionals) {
    usage += positional.required ? " " + term_of(positional) : " [" + term_of(positional) + "]";
  }
  for (const Flag& flag : named.command->flags) {
    if (flag.required) usage += fmt::format(" --{} {}", flag.name, flag.value_name);
  }
  return usage + " [OPTIONS]";
}

std::vector<Section> flag_sections(const std::vector<Flag>& flags) {
  std::vector<Section> sections;
  for (const Flag& flag : flags) {
    auto section = std::find_if(sections.begin(), sections.end(),
                                [&](const Section& other) { return other.heading == flag.group; });
    if (section == sections.end()) section = sections.insert(section, {flag.group, {}});
    section->items.push_back(item_of(flag));
  }
  return sections;
}

std::vector<Section> sections_of(const NamedCommand& named) {
  const Command& command = *named.command;
  std::vector<Section> sections = {{"Commands", {}}, {"Arguments", {}}};
  for (const Command& subcommand : command.subcommands) {
    sections[0].items.push_back({subcommand.name, subcommand.summary + "."});
  }
  for (const Positional& positional : command.positionals) {
    sections[1].items.push_back(
        {term_of(positional), with_choices(positional.help, positional.choices)});
  }
  std::erase_if(sections, [](const Section& section) { return section.items.empty(); });
  for (Section& section : flag_sections(is_root(named) ? common_flags() : command.flags)) {
    sections.push_back(std::move(section));
  }
  if (is_root(named)) {
    sections.push_back({"Exit status",
                        {{"0", "Done."},
                         {"1", "A gate, such as `--fail-above`, failed."},
                         {"2", "Bad usage, bad input, a failed write, or an unfinished fetch."}}});
  }
  return sections;
}

}  // namespace cuda_err::cli
