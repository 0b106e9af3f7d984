#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "match/literal.hpp"
#include "match/word_gate.hpp"
#include "rules/fix_kind.hpp"

namespace cuda_err::rules {

/// In the order in which they are taken for the root cause.
enum class Role : std::uint8_t { cause, symptom, warning };
inline constexpr auto role_names = std::to_array<std::string_view>({"cause", "symptom", "warning"});
constexpr std::string_view name_of(Role role) { return role_names[static_cast<std::size_t>(role)]; }

/// How surely a wording names its signature, surest first.
enum class Strength : std::uint8_t {
  message,     ///< the error's own text
  fragment,    ///< a piece of it that a related error could share
  paraphrase,  ///< a writer's own words
};

/// A position in a RuleSet.
using RuleIndex = std::uint16_t;

/// One way to recognise a signature, ready for the prefilter.
struct Wording {
  std::string source;  ///< as the rule file has it
  Strength strength = Strength::message;
  /// For RE2. Empty if the one literal is the whole wording.
  std::string regex;
  /// Every match holds one of these. If there are none, the regex is tried on every text.
  std::vector<match::Literal> literals;
  /// Every match passes all of these.
  std::vector<match::WordGate> gates;
  /// The most bytes that a match has before its literal, and after it.
  std::uint16_t before = 0;
  std::uint16_t after = 0;
};

/// Wordings that count under the same conditions. An empty regex sets no condition.
struct WordingGroup {
  std::vector<Wording> wordings;
  std::string near;      ///< must match in the surrounding text
  std::string not_near;  ///< must not match there
  std::string unless;    ///< must not match in the same line
  bool titles_only = false;
  bool in_code = false;  ///< the paraphrases count in code blocks too
};

struct Example {
  std::string text;
  std::uint32_t line = 0;
  bool matches = true;
};

/// One signature: an error under all its wordings.
struct Rule {
  std::string id;  ///< `family.name`
  Role role = Role::cause;
  bool gpu_side = false;  ///< makes a topic CUDA-related
  std::string meaning;
  std::string advice;
  std::string general_advice;  ///< replaces `advice` in a log that is not PyTorch's; may be empty
  std::vector<FixKind> usual_fixes;  ///< commonest first

  /// Within a role, the higher is the likelier root cause.
  std::int32_t priority = 0;
  /// Rules that say nothing of their own where they match beside this one.
  std::vector<std::string> replaces;
  bool fallback = false;    ///< counts only where no other rule matches in the line
  bool incidental = false;  ///< counts only in a post that shows no error
  std::vector<WordingGroup> groups;
  std::vector<Example> examples;

  std::string file;  ///< that supplied the rule
  std::uint32_t line = 0;
  bool built_in = false;

  std::string_view family() const { return std::string_view(id).substr(0, id.find('.')); }
  std::string place() const { return file + ':' + std::to_string(line); }
};

}  // namespace cuda_err::rules
