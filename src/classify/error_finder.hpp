#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "classify/error_facts.hpp"
#include "classify/literal_scanner.hpp"
#include "classify/rule_set.hpp"
#include "classify/wording_matcher.hpp"
#include "text/document.hpp"

namespace cuda_err::classify {

/// One place where a signature is reported.
struct Occurrence {
  Range range;
  RuleIndex rule = 0;
  Strength strength = Strength::message;
};

/// An error line that no rule knows.
struct UnknownError {
  Range range;        ///< from the error's name to the end of the line, capped
  std::string shape;  ///< its template: the same text with numbers, paths and names masked
};

/// Names the errors in a text. One serves one thread; a copy shares the compiled rules. The spans
/// describe the last document and die at the next find().
class ErrorFinder {
 public:
  /// `rules` must outlive the finder and its copies.
  ErrorFinder(const RuleSet& rules, bool keep_unmatched);

  /// What the scanner must look for, on the rule and environment channels.
  std::vector<Literal> literals() const;

  /// Takes linear time. `hits` is the scan of `document` for literals().
  ErrorFacts find(const text::Document& document, const Hits& hits, TextKind kind);
  /// The same, where the caller has run the searches that matcher() plans, and they gave
  /// `candidates`.
  ErrorFacts judge(const text::Document& document, const Hits& hits, TextKind kind,
                   std::span<const Candidate> candidates);
  const WordingMatcher& matcher() const { return *matcher_; }

  /// In text order; a message that several wordings of a rule match is here once. To put rules in
  /// root-cause order, see root_cause.hpp.
  std::span<const Occurrence> occurrences() const { return occurrences_; }
  /// In text order. Complete only with `keep_unmatched`.
  std::span<const UnknownError> unknown_errors() const { return unknown_errors_; }
  /// The pasted error messages, with the advice that they carry. In order, and apart.
  std::span<const Range> message_ranges() const { return message_ranges_; }

 private:
  void collect_occurrences(const text::Document& document);
  void collect_messages(const text::Document& document);
  void collect_unknown_errors(const text::Document& document, TextKind kind);
  std::vector<Match> best_matches(const text::Document& document, TextKind kind) const;

  const RuleSet* rules_;
  std::shared_ptr<const WordingMatcher> matcher_;
  bool keep_unmatched_;
  std::vector<Candidate> candidates_;
  std::vector<Occurrence> occurrences_;
  std::vector<UnknownError> unknown_errors_;
  std::vector<Range> message_ranges_;
};

}  // namespace cuda_err::classify
