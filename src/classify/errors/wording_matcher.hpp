#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string_view>
#include <vector>

#include "classify/errors/error_facts.hpp"
#include "match/literal_scanner.hpp"
#include "match/regex.hpp"
#include "rules/rule_set.hpp"
#include "text/document.hpp"

namespace cuda_err::classify {

/// A place where a wording matches, whatever the context.
struct WordingMatch {
  text::Range range;
  std::uint32_t wording = 0;  ///< counted through all rules and their groups, in order

  bool operator==(const WordingMatch&) const = default;
};

/// Finds the wordings of all rules, trying a regex only around the places where the scanner saw one
/// of its literals. Threads may share it.
class WordingMatcher {
 public:
  explicit WordingMatcher(const rules::RuleSet& rules);

  std::vector<match::Literal> literals() const;

  /// Replaces `found` with what a search of the whole text for each wording would find, leaving out
  /// the wordings for titles unless it is one.
  void find(const text::Document& document, const match::Hits& hits, bool is_title,
            std::vector<WordingMatch>& found) const;

  /// True if the conditions of the wording's group hold at that place.
  bool meets_conditions(const text::Document& document, const WordingMatch& found) const;

  rules::RuleIndex rule_of(const WordingMatch& found) const {
    return compiled_[found.wording].rule;
  }
  rules::Strength strength_of(const WordingMatch& found) const {
    return compiled_[found.wording].strength;
  }

 private:
  struct Conditions {
    const match::Regex* near;
    const match::Regex* not_near;
    const match::Regex* unless;
    bool in_code;
  };
  /// Copies what a hit needs from its wording, whose own fields lie scattered in memory.
  struct CompiledWording {
    const match::Regex* regex;
    std::uint32_t conditions;   ///< in conditions_
    std::uint32_t gates_begin;  ///< in gates_
    std::uint32_t gates_size;
    std::uint16_t before;
    std::uint16_t after;
    rules::RuleIndex rule;
    rules::Strength strength;
    bool titles_only;
  };

  /// A stretch of a text where a wording may match.
  struct Search {
    text::Range window;
    std::uint32_t last_start = 0;  ///< no match starts after this
    std::uint32_t wording = 0;
  };

  void run(const Search& search, std::string_view text, std::vector<WordingMatch>& found) const;
  /// Null for an empty pattern.
  const match::Regex* keep(std::string_view pattern);

  std::deque<match::Regex> regexes_;
  std::vector<Conditions> conditions_;
  std::vector<std::uint16_t> gates_;
  std::vector<CompiledWording> compiled_;
  std::vector<const rules::Wording*> wordings_;  ///< one for each compiled
  std::vector<std::uint32_t> without_literals_;
};

}  // namespace cuda_err::classify
