#include "classify/errors/surroundings.hpp"

#include <algorithm>

#include "rules/patterns.hpp"
#include "util/ascii.hpp"
#include "util/contains.hpp"

namespace cuda_err::classify {
namespace {

bool has_quote(std::string_view text) { return contains(text, "\"") || contains(text, "'"); }

bool is_source_code(std::string_view before, std::string_view words, std::string_view after) {
  if (contains(words, "{}") || contains(words, "%s") || contains(words, "%d")) return true;
  if (has_quote(after) &&
      (contains(after, "{}") || contains(after, "%") || contains(after, " in ") ||
       contains(after, ".format(")) &&
      rules::pattern<"code_after">().is_in(after))
    return true;
  if (before.empty()) return false;
  return rules::pattern<"code_before">().is_in(before) ||
         (has_quote(before) && rules::pattern<"string_before">().is_in(before)) ||
         (!is_letter(before.front()) && rules::pattern<"numbered_source">().is_in(before));
}

bool is_denied(std::string_view before, rules::Strength strength) {
  if (before.empty()) return false;
  if (strength == rules::Strength::paraphrase)
    return rules::pattern<"denial_before">().is_in(before) ||
           rules::pattern<"doubt_before">().is_in(before);
  // A "not" after the error's label is a word of the message.
  const auto words = rules::pattern<"denial_before">().find(
      before, {0, static_cast<std::uint32_t>(before.size())});
  return words ? !contains(before.substr(0, words->begin), "Error: ")
               : rules::pattern<"supposition_before">().is_in(before);
}

}  // namespace

bool is_guess(std::string_view text, text::Range range) {
  const std::string_view before =
      text::slice(text, text::widen({range.begin, range.begin}, 600, 0, text));
  return rules::pattern<"guesses_before">().is_in(before);
}

bool is_reported(const text::Document& document, text::Range range, rules::Strength strength) {
  const text::Range line = text::line_around(range, document.text, 160);
  const std::string_view before = text::slice(document.text, {line.begin, range.begin});
  const std::string_view after = text::slice(document.text, {range.end, line.end});
  if (is_source_code(before, text::slice(document.text, range), after) ||
      is_guess(document.text, range))
    return false;
  return document.kind_at(line.begin) == text::SpanKind::code_block || !is_denied(before, strength);
}

}  // namespace cuda_err::classify
