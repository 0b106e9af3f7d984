#include "classify/errors/wording_matcher.hpp"

#include <algorithm>

#include "classify/errors/surroundings.hpp"

namespace cuda_err::classify {
namespace {

/// How far `near` and `not_near` look: a traceback's frames stand above its message.
constexpr std::uint32_t near_before = 1200;
constexpr std::uint32_t near_after = 400;

}  // namespace

WordingMatcher::WordingMatcher(const rules::RuleSet& rules) {
  rules::RuleIndex index = 0;
  for (const rules::Rule& rule : rules.rules()) {
    for (const rules::WordingGroup& group : rule.groups) {
      const auto conditions = static_cast<std::uint32_t>(conditions_.size());
      conditions_.push_back(
          {keep(group.near), keep(group.not_near), keep(group.unless), group.in_code});
      for (const rules::Wording& wording : group.wordings) {
        if (wording.literals.empty()) {
          without_literals_.push_back(static_cast<std::uint32_t>(compiled_.size()));
        }
        const auto gates_begin = static_cast<std::uint32_t>(gates_.size());
        match::pack_gates(wording.gates, gates_);
        compiled_.push_back({.regex = keep(wording.regex),
                             .conditions = conditions,
                             .gates_begin = gates_begin,
                             .gates_size = static_cast<std::uint32_t>(gates_.size()) - gates_begin,
                             .before = wording.before,
                             .after = wording.after,
                             .rule = index,
                             .strength = wording.strength,
                             .titles_only = group.titles_only});
        wordings_.push_back(&wording);
      }
    }
    ++index;
  }
}

const match::Regex* WordingMatcher::keep(std::string_view pattern) {
  return pattern.empty() ? nullptr : &regexes_.emplace_back(pattern);
}

std::vector<match::Literal> WordingMatcher::literals() const {
  std::vector<match::Literal> literals;
  literals.reserve(2 * compiled_.size());
  for (std::uint32_t tag = 0; tag < compiled_.size(); ++tag) {
    for (const match::Literal& literal : wordings_[tag]->literals) {
      literals.push_back(literal);
      literals.back().tag = tag;
      if (compiled_[tag].titles_only) literals.back().scope = match::Scope::titles;
    }
  }
  return literals;
}

void WordingMatcher::find(const text::Document& document, const match::Hits& hits, bool is_title,
                          std::vector<WordingMatch>& found) const {
  const std::string_view text = document.text;
  found.clear();
  std::vector<Search> searches;
  searches.reserve(hits[match::Channel::rule].size());
  for (const auto [begin, end, wording] : hits[match::Channel::rule]) {
    const CompiledWording& compiled = compiled_[wording];
    if (compiled.titles_only && !is_title) continue;
    searches.push_back(
        {text::widen({begin, end}, compiled.before, compiled.after, text), begin, wording});
  }
  std::ranges::sort(searches, {}, [](const Search& search) {
    return std::uint64_t{search.wording} << 32 | search.window.begin;
  });
  for (auto next = searches.begin(); next != searches.end();) {
    Search search = *next++;
    const CompiledWording& compiled = compiled_[search.wording];
    // One match may reach into the window of the next, so windows that overlap are searched as one.
    // A wording that starts with its literal is tried at each hit alone, which is much faster.
    for (; next != searches.end() && next->wording == search.wording &&
           next->window.begin < (compiled.before > 0 ? search.window.end : search.last_start + 1);
         ++next) {
      search.window.end = std::max(search.window.end, next->window.end);
      search.last_start = std::max(search.last_start, next->last_start);
    }
    const bool is_in_last_match = !found.empty() && found.back().wording == search.wording &&
                                  search.last_start < found.back().range.end;
    if (is_in_last_match) continue;
    if (match::may_pass(std::span(gates_).subspan(compiled.gates_begin, compiled.gates_size),
                        document.folded, search.window.begin, search.window.end)) {
      run(search, text, found);
    }
  }
  const auto size = static_cast<std::uint32_t>(text.size());
  for (const std::uint32_t wording : without_literals_) {
    if (is_title || !compiled_[wording].titles_only) run({{0, size}, size, wording}, text, found);
  }
}

void WordingMatcher::run(const Search& search, std::string_view text,
                         std::vector<WordingMatch>& found) const {
  const match::Regex* regex = compiled_[search.wording].regex;
  if (regex == nullptr) return found.push_back({search.window, search.wording});
  for (text::Range rest = search.window;
       rest.begin <= search.last_start && rest.begin < rest.end;) {
    const auto match = rest.begin == search.last_start ? regex->match_at_start(text, rest)
                                                       : regex->find(text, rest);
    if (!match || match->begin > search.last_start) return;
    if (match->size() > 0) found.push_back({*match, search.wording});
    rest.begin = std::max(match->end, match->begin + 1);
  }
}

bool WordingMatcher::meets_conditions(const text::Document& document,
                                      const WordingMatch& found) const {
  const auto& [near, not_near, unless, in_code] = conditions_[compiled_[found.wording].conditions];
  const std::string_view text = document.text;
  if (strength_of(found) == rules::Strength::paraphrase && !in_code &&
      document.kind_at(found.range.begin) == text::SpanKind::code_block) {
    return false;
  }
  const text::Range around = text::widen(found.range, near_before, near_after, text);
  return (unless == nullptr || !unless->is_in(text, text::line_around(found.range, text))) &&
         (near == nullptr || near->is_in(text, around)) &&
         (not_near == nullptr || !not_near->is_in(text, around));
}

}  // namespace cuda_err::classify
