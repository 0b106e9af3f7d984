#include "rules/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "match/literal_key.hpp"
#include "match/pattern_outline.hpp"
#include "match/regex.hpp"
#include "util/ascii.hpp"
#include "util/contains.hpp"
#include "util/error.hpp"

namespace cuda_err::rules {
namespace {

constexpr int longest_gap = 100;

bool is_word_byte(char c) { return is_alnum(c) || (c & 0x80) != 0; }

/// What stands between two words of a message.
struct Separator {
  std::string_view text;
  bool has_placeholder = false;
};

/// 0 if `text` does not start with one.
std::size_t placeholder_length(std::string_view text) {
  if (!text.starts_with('<')) return 0;
  const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_.", 1);
  return end > 1 && end < text.size() && text[end] == '>' ? end + 1 : 0;
}

Separator take_separator(std::string_view& text) {
  Separator separator;
  std::size_t end = 0;
  while (end < text.size() && !is_word_byte(text[end])) {
    const std::size_t length = placeholder_length(text.substr(end));
    separator.has_placeholder = separator.has_placeholder || length > 0;
    end += std::max<std::size_t>(length, 1);
  }
  separator.text = text.substr(0, end);
  text.remove_prefix(end);
  return separator;
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_word_byte));
  text.remove_prefix(word.size());
  return word;
}

std::string_view edge_beside(char c) { return is_alnum(c) ? "\\b" : ""; }

/// `before` and `after` are the bytes on either side.
std::string separator_regex(const Separator& separator, char before, char after) {
  if (separator.has_placeholder) {
    const bool is_glued = separator.text.starts_with('<') || separator.text.starts_with('_');
    return fmt::format("{}(?s:.{{1,{}}}?){}", is_glued ? "" : edge_beside(before), longest_gap,
                       separator.text.ends_with(' ') ? edge_beside(after) : "");
  }
  if (separator.text == "_") return "_";
  if (trim(separator.text).empty()) return " ";
  const bool may_vanish = (separator.text == "'" || separator.text == "-") && !is_digit(before);
  return fmt::format("{}{{{},{}}}{}", contains(separator.text, "_") ? "[\\W_]" : "\\W",
                     may_vanish ? 0 : 1, separator.text.size() + 2,
                     may_vanish || separator.text.ends_with('_') ? "" : edge_beside(after));
}

}  // namespace

Wording message_wording(std::string_view message) {
  std::string_view rest = message;
  const bool is_open_at_start = take_separator(rest).text.ends_with('_');
  if (rest.empty()) throw Error(fmt::format("the message '{}' has no words", message));
  const std::string_view start = is_open_at_start ? "" : edge_beside(rest.front());
  std::string body;
  std::string_view end;
  while (!rest.empty()) {
    body += to_lower(take_word(rest));
    const Separator separator = take_separator(rest);
    end = separator.text.starts_with('_') ? "" : edge_beside(body.back());
    if (!rest.empty()) body += separator_regex(separator, body.back(), rest.front());
  }

  match::Literal whole{.text = body, .starts_word = !start.empty(), .ends_word = !end.empty()};
  const bool is_plain =
      std::ranges::all_of(body, [](char c) { return is_alnum(c) || c == ' ' || c == '_'; });
  if (is_plain && has_key(whole)) {
    return {.source = std::string(message), .literals = {std::move(whole)}};
  }
  Wording wording = pattern_wording(fmt::format("{}{}{}", start, body, end), Strength::message);
  wording.source = message;
  return wording;
}

Wording pattern_wording(std::string_view pattern, Strength strength) {
  check_pattern(pattern);
  match::PatternOutline outline = match::outline_pattern(pattern);
  return {.source = std::string(pattern),
          .strength = strength,
          .regex = std::string(pattern),
          .literals = std::move(outline.literals),
          .gates = std::move(outline.gates),
          .before = static_cast<std::uint16_t>(outline.before),
          .after = static_cast<std::uint16_t>(outline.after)};
}

void check_pattern(std::string_view pattern) {
  const match::Regex regex(pattern);
  if (const std::string error = regex.error(); !error.empty()) {
    throw Error(fmt::format("bad pattern '{}': {}", pattern, error));
  }
  if (regex.is_in("")) throw Error(fmt::format("the pattern '{}' matches empty text", pattern));
}

}  // namespace cuda_err::rules
