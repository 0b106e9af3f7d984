#include "cli/args/command.hpp"

#include "util/utf8.hpp"

namespace cuda_err::cli {

std::vector<std::string> arguments_of(const std::vector<Flag>& flags) {
  std::vector<std::string> words;
  for (const Flag& flag : flags) {
    const auto add = [&](const std::string& value) {
      words.insert(words.end(), {"--" + flag.name, to_valid_utf8(value)});
    };
    if (bool* const* on = std::get_if<bool*>(&flag.target)) {
      if (**on) words.push_back("--" + flag.name);
    } else if (auto* const* list = std::get_if<std::vector<std::string>*>(&flag.target)) {
      for (const std::string& value : **list) add(value);
    } else if (const auto& value = *std::get<std::optional<std::string>*>(flag.target)) {
      add(*value);
    }
  }
  return words;
}

std::vector<Flag> in_group(std::string_view group, std::vector<Flag> flags) {
  for (Flag& flag : flags) flag.group = group;
  return flags;
}

std::vector<Flag> joined(const std::vector<std::vector<Flag>>& lists) {
  std::vector<Flag> all;
  for (const std::vector<Flag>& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

Flag make_flag(std::string name, std::string value_name, FlagTarget target, std::string help,
               std::vector<std::string_view> choices) {
  return {.name = std::move(name),
          .value_name = std::move(value_name),
          .help = std::move(help),
          .choices = std::move(choices),
          .target = target};
}

}  // namespace cuda_err::cli
