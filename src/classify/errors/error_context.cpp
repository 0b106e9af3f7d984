#include "classify/errors/error_context.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "classify/tracebacks/line_prefix.hpp"
#include "rules/patterns.hpp"
#include "util/contains.hpp"

namespace cuda_err::classify {
namespace {

/// How far a line is read on each side of an error.
constexpr std::uint32_t line_reach = 300;

/// Code raises these to try one way before another, so they are seldom the fault.
constexpr auto probe_names = std::to_array<std::string_view>(
    {"KeyError", "AttributeError", "StopIteration", "CancelledError", "Empty", "WouldBlock"});
/// These come from a slip in the code that handles another exception.
constexpr auto slip_names = std::to_array<std::string_view>(
    {"NameError", "UnboundLocalError", "AttributeError", "TypeError", "IndexError"});

bool tells_of_wrapper(std::string_view words) {
  return rules::pattern<"wrapper">().is_in(words.substr(0, line_reach));
}

bool tells_of_interruption(std::string_view words) {
  return rules::pattern<"interruption">().is_in(words.substr(0, line_reach));
}

SideEffect side_effect_in(std::string_view words) {
  if (tells_of_wrapper(words)) return SideEffect::wrapper;
  return tells_of_interruption(words) ? SideEffect::interruption : SideEffect::none;
}

/// From the start of the line to the end of `range`.
std::string_view line_up_to(text::Range range, std::string_view text) {
  return text::slice(
      text, {text::line_around({range.begin, range.begin}, text, line_reach).begin, range.end});
}

ErrorContext of_exception(const ErrorLine& line, std::string_view text) {
  const bool is_assertion =
      line.name.empty() && !text::slice(text, line.range).starts_with("what()");
  ErrorContext result{.severity = is_assertion ? Severity::error : Severity::exception};
  if (starts_warning(line_up_to({line.range.begin, line.range.begin}, text))) {
    // Before a traceback on one line, the warning may be any earlier one.
    if (!line.ends_traceback) return {.severity = Severity::warning};
    result.is_caught = true;
  }
  if (!line.ends_traceback) {
    // Without a traceback, it was printed by the code that caught it.
    const std::string_view whole =
        text::slice(text, text::line_around(line.range, text, line_reach));
    result.is_caught = tells_of_recovery(whole) || line.name == "ImportError" ||
                       line.name == "ModuleNotFoundError";
  }
  // Python prints what fails while it cleans up, and goes on.
  if (line.frame.function == "__del__" || line.frame.file.ends_with("resource_tracker.py")) {
    return {.severity = Severity::recovered};
  }
  const std::string_view heading = line.heading.substr(0, line_reach);
  if (heading.empty()) return result;
  if (rules::pattern<"ignored_exception">().is_in(heading))
    return {.severity = Severity::recovered};
  result.is_caught = result.is_caught || tells_of_recovery(heading) ||
                     (contains(heading, "WARN") && rules::pattern<"failure">().is_in(heading));
  return result;
}

/// True if `later`, which came of `earlier`, tells better what went wrong.
bool is_better_root(const ErrorLine& later, const ChainMember& member, const ErrorLine& earlier,
                    const ChainMember& root, std::string_view text) {
  const auto is_cause = [](const ChainMember& each) {
    return each.rule != nullptr && each.rule->role == rules::Role::cause;
  };
  if (root.context.side_effect == SideEffect::wrapper)
    return member.context.side_effect != SideEffect::wrapper || member.rule != nullptr;
  const std::string_view whole = text::slice(text, earlier.range);
  const std::size_t colon = whole.find(": ");
  if (colon == std::string_view::npos && earlier.detail.empty()) {
    return member.context.side_effect != SideEffect::wrapper || contains(probe_names, earlier.name);
  }
  if (member.context.side_effect == SideEffect::wrapper) return false;
  if (later.link == ChainLink::context && contains(probe_names, earlier.name)) return true;
  if (is_cause(root)) return is_cause(member) && root.is_fragment && !member.is_fragment;
  if (is_cause(member)) return true;
  if (later.link != ChainLink::context || root.rule != nullptr) return false;
  return !contains(slip_names, later.name) && member.context.side_effect == SideEffect::none &&
         !contains(text::slice(text, later.range), whole.substr(colon + 2));
}

}  // namespace

bool tells_of_recovery(std::string_view line) { return rules::pattern<"recovery">().is_in(line); }

ErrorContext context_of(const rules::Rule& rule, text::Range range, const ErrorLine* line,
                        const text::Document& document) {
  const std::string_view text = document.text;
  ErrorContext result;
  if (line != nullptr && line->form == ErrorForm::exception) {
    result = of_exception(*line, text);
  } else if (starts_warning(line_up_to(range, text))) {
    result.severity = Severity::warning;
  } else {
    const std::string_view whole = text::slice(text, text::line_around(range, text, line_reach));
    if (rules::pattern<"says_error">().is_in(whole)) result.severity = Severity::error;
    // Code that reports a failed import itself has caught it.
    result.is_caught = tells_of_recovery(whole) || contains(whole, " import");
  }
  const std::string_view words = text::slice(text, range);
  if (rule.role == rules::Role::symptom) {
    result.side_effect = rule.priority < 0 ? SideEffect::wrapper : side_effect_in(words);
  } else if (tells_of_interruption(words) && !tells_of_wrapper(words)) {
    result.side_effect = SideEffect::interruption;
  }
  return result;
}

ErrorContext context_of(const ErrorLine& line, const text::Document& document) {
  const std::string_view words = text::slice(document.text, line.range);
  ErrorContext result;
  if (line.form == ErrorForm::exception) {
    result = of_exception(line, document.text);
  } else if (starts_warning(line_up_to({line.range.begin, line.range.begin}, document.text))) {
    result.severity = Severity::warning;
  } else {
    result.severity = line.form == ErrorForm::diagnostic ? Severity::error : Severity::logged;
    result.is_caught = tells_of_recovery(words);
  }

  if (line.form != ErrorForm::diagnostic) result.side_effect = side_effect_in(words);
  return result;
}

void find_chain_roots(std::span<const ErrorLine> lines, std::span<ChainMember> members,
                      std::string_view text) {
  // For each line, the root of its chain up to there.
  std::vector<std::size_t> roots(lines.size());
  std::iota(roots.begin(), roots.end(), 0);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].link == ChainLink::none) continue;
    ChainMember& previous = members[lines[i].previous];
    ErrorContext& own = members[i].context;
    own.is_caught = own.is_caught || previous.context.is_caught;
    if (previous.context.severity == Severity::recovered) {
      own.severity = Severity::recovered;
    } else if (lines[i].link == ChainLink::wrapper) {
      previous.context.side_effect = SideEffect::wrapper;
    } else {
      const std::size_t root = roots[lines[i].previous];
      const bool is_root = is_better_root(lines[i], members[i], lines[root], members[root], text);
      roots[i] = is_root ? i : root;
      ErrorContext& other = is_root ? members[root].context : own;
      other.severity = std::max(other.severity, Severity::chained);
    }
  }
}

}  // namespace cuda_err::classify
