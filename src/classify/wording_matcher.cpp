#include "classify/wording_matcher.hpp"

#include <algorithm>

#include "classify/surroundings.hpp"

namespace cuda_err::classify {
namespace {

/// How far `near` and `not_near` look: a traceback's frames stand above its message.
constexpr std::uint32_t near_before = 1200;
constexpr std::uint32_t near_after = 400;

}  // namespace

WordingMatcher::WordingMatcher(const RuleSet& rules) {
  RuleIndex index = 0;
  for (const Rule& rule : rules.rules()) {
    for (const WordingGroup& group : rule.groups) {
      const Conditions conditions{&group, keep(group.near), keep(group.not_near),
                                  keep(group.unless)};
      for (const Wording& wording : group.wordings) {
        if (wording.literals.empty()) {
          without_literals_.push_back(static_cast<std::uint32_t>(entries_.size()));
        }
        entries_.push_back({&wording, keep(wording.regex), conditions, index});
      }
    }
    ++index;
  }
}

const Regex* WordingMatcher::keep(std::string_view pattern) {
  return pattern.empty() ? nullptr : &regexes_.emplace_back(pattern);
}

std::vector<Literal> WordingMatcher::literals() const {
  std::vector<Literal> literals;
  literals.reserve(2 * entries_.size());
  for (std::uint32_t tag = 0; tag < entries_.size(); ++tag) {
    for (const Literal& literal : entries_[tag].wording->literals) {
      literals.push_back(literal);
      literals.back().tag = tag;
      if (entries_[tag].conditions.group->titles_only) literals.back().scope = Scope::titles;
    }
  }
  return literals;
}

void WordingMatcher::match(const text::Document& document, bool is_title, std::span<Hit> hits,
                           std::vector<Candidate>& found) const {
  const auto applies = [&](std::uint32_t wording) {
    return is_title || !entries_[wording].conditions.group->titles_only;
  };
  hits = {hits.begin(), std::remove_if(hits.begin(), hits.end(),
                                       [&](const Hit& hit) { return !applies(hit.tag); })};
  std::ranges::sort(hits, {},
                    [](const Hit& hit) { return std::uint64_t{hit.tag} << 32 | hit.begin; });
  for (auto first = hits.begin(); first != hits.end();) {
    const auto last =
        std::find_if(first, hits.end(), [&](const Hit& hit) { return hit.tag != first->tag; });
    match_around(document, {first, last}, found);
    first = last;
  }
  for (const std::uint32_t wording : without_literals_) {
    if (applies(wording)) match_everywhere(document.text, wording, found);
  }
}

void WordingMatcher::match_around(const text::Document& document, std::span<const Hit> hits,
                                  std::vector<Candidate>& found) const {
  const Entry& entry = entries_[hits.front().tag];
  const std::string_view text = document.text;
  const std::uint32_t reach = entry.wording->reach;
  std::uint32_t searched = 0;  // no further match starts before this
  for (auto hit = hits.begin(); hit != hits.end(); ++hit) {
    if (hit->begin < searched) continue;
    if (entry.regex == nullptr) {
      found.push_back({{hit->begin, hit->end}, hit->tag});
      searched = hit->end;
      continue;
    }
    // Hits that lie close together share one window.
    const std::uint32_t first = hit->begin;
    while (hit + 1 != hits.end() && hit[1].begin - hit->begin <= reach) ++hit;
    Range window = widen({first, hit->begin}, reach, reach, text);
    if (!may_pass(entry.wording->gates, document.folded, window.begin, window.end)) continue;
    while (searched <= hit->begin) {
      window.begin = std::max(window.begin, searched);
      const auto match = entry.regex->find(text, window);
      // The window may cut a match short that starts after the hits; a later hit will find it.
      if (!match || match->begin > hit->begin) break;
      found.push_back({*match, hit->tag});
      searched = match->end;
    }
    searched = std::max(searched, hit->begin + 1);
  }
}

void WordingMatcher::match_everywhere(std::string_view text, std::uint32_t wording,
                                      std::vector<Candidate>& found) const {
  for (Range rest{0, static_cast<std::uint32_t>(text.size())}; rest.begin < rest.end;) {
    const auto match = entries_[wording].regex->find(text, rest);
    if (!match) return;
    if (match->size() > 0) found.push_back({*match, wording});
    rest.begin = std::max(match->end, match->begin + 1);
  }
}

bool WordingMatcher::meets_conditions(const text::Document& document,
                                      const Candidate& candidate) const {
  const auto& [group, near, not_near, unless] = entries_[candidate.wording].conditions;
  const std::string_view text = document.text;
  if (strength_of(candidate) == Strength::paraphrase && !group->in_code &&
      document.kind_at(candidate.range.begin) == text::SpanKind::code_block) {
    return false;
  }
  const Range around = widen(candidate.range, near_before, near_after, text);
  return (unless == nullptr || !unless->is_in(text, line_around(candidate.range, text))) &&
         (near == nullptr || near->is_in(text, around)) &&
         (not_near == nullptr || !not_near->is_in(text, around));
}

}  // namespace cuda_err::classify
