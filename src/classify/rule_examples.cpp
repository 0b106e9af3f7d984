#include "classify/rule_examples.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "classify/error_finder.hpp"
#include "text/tokenizer.hpp"
#include "util/among.hpp"
#include "util/utf8.hpp"

namespace cuda_err::classify {
namespace {

constexpr std::string_view title_mark = "Title: ";

/// Empty if the example came out right.
std::string complaint(const Rule& rule, const Example& example,
                      const std::vector<std::string_view>& found) {
  const bool matches = is_among(rule.id, found);
  if (matches == example.matches) return {};
  if (matches) return "the counter-example matches";
  if (found.empty()) return "the example does not match";
  return fmt::format("the example gives {} instead", fmt::join(found, ", "));
}

}  // namespace

std::vector<std::string> failed_examples(const RuleSet& rules, bool built_in) {
  ErrorFinder finder(rules, false);
  const LiteralScanner scanner(finder.literals());
  text::Tokenizer tokenizer;
  HitBuffer buffer;
  std::vector<std::string> failures;
  for (const Rule& rule : rules.rules()) {
    if (rule.built_in != built_in) continue;
    for (const Example& example : rule.examples) {
      const bool is_title = example.text.starts_with(title_mark);
      const text::Document& document =
          tokenizer.plain(std::string_view(example.text).substr(is_title ? title_mark.size() : 0),
                          text::SpanKind::prose);
      const TextKind kind = is_title ? TextKind::title : TextKind::question;
      const Hits hits = scanner.scan(document, Scope::titles, buffer);
      std::vector<std::string_view> found;
      for (const Match& match : finder.find(document, hits, kind).matches) {
        found.emplace_back(rules[match.rule].id);
      }
      if (const std::string cause = complaint(rule, example, found); !cause.empty()) {
        const std::string_view start = prefix_within(document.text, 200);
        failures.push_back(fmt::format("{}:{}: rule {}: {}: {}", rule.file, example.line, rule.id,
                                       cause, start.substr(0, start.find('\n'))));
      }
    }
  }
  return failures;
}

}  // namespace cuda_err::classify
