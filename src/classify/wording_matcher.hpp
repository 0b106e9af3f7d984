#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string_view>
#include <vector>

#include "classify/error_facts.hpp"
#include "classify/regex.hpp"
#include "classify/rule_set.hpp"
#include "text/document.hpp"

namespace cuda_err::classify {

/// A place where a wording matches, whatever the context.
struct Candidate {
  Range range;
  std::uint32_t wording = 0;  ///< counted through all rules and their groups, in order

  bool operator==(const Candidate&) const = default;
};

/// Finds the wordings of all rules, trying a regex only around the places where the scanner saw one
/// of its literals. Threads may share it.
class WordingMatcher {
 public:
  explicit WordingMatcher(const RuleSet& rules);

  std::vector<Literal> literals() const;

  /// Appends what a search of the whole text for each wording would give, leaving out the
  /// wordings for titles unless it is one. Reorders `hits`.
  void match(const text::Document& document, bool is_title, std::span<Hit> hits,
             std::vector<Candidate>& found) const;

  /// True if the conditions of the wording's group hold at the candidate.
  bool meets_conditions(const text::Document& document, const Candidate& candidate) const;

  RuleIndex rule_of(const Candidate& candidate) const { return entries_[candidate.wording].rule; }
  Strength strength_of(const Candidate& candidate) const {
    return entries_[candidate.wording].wording->strength;
  }

 private:
  struct Conditions {
    const WordingGroup* group;
    const Regex* near;
    const Regex* not_near;
    const Regex* unless;
  };
  struct Entry {
    const Wording* wording;
    const Regex* regex;
    Conditions conditions;
    RuleIndex rule;
  };

  /// Null for an empty pattern.
  const Regex* keep(std::string_view pattern);
  void match_around(const text::Document& document, std::span<const Hit> hits,
                    std::vector<Candidate>& found) const;
  void match_everywhere(std::string_view text, std::uint32_t wording,
                        std::vector<Candidate>& found) const;

  std::deque<Regex> regexes_;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> without_literals_;
};

}  // namespace cuda_err::classify
