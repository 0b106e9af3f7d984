#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "classify/classifier.hpp"
#include "classify/rule_set.hpp"
#include "corpus/corpus.hpp"
#include "resolve/diagnosis.hpp"
#include "resolve/outcome.hpp"
#include "resolve/weights.hpp"

namespace cuda_err::resolve {

struct AnalysisOptions {
  read::ReadOptions read;
  classify::ClassifierOptions classifier;
  std::optional<std::string> weights_file;
  bool explain_replies = false;  ///< fills Outcome::replies
};

struct AnalyzedTopic {
  const corpus::Topic* topic = nullptr;
  Diagnosis diagnosis;
  Outcome outcome;
};

/// `topics` points into `corpus`; moving the whole keeps that valid.
struct Analysis {
  corpus::Corpus corpus;
  std::vector<AnalyzedTopic> topics;  ///< by id
  Weights weights{};                  ///< that the outcomes were found with
};

/// Runs the pipeline from bytes to outcomes. Throws Error for bad input; a bad weight file or
/// query is refused before any dump is read.
Analysis analyze(const AnalysisOptions& options, const classify::RuleSet& rules);

/// The last stage of analyze() alone.
std::vector<AnalyzedTopic> resolve_topics(const corpus::Corpus& corpus,
                                          const classify::RuleSet& rules, const Weights& weights,
                                          const AnalysisOptions& options);

/// Those of the primary signature; none without one.
std::span<const classify::FixKind> usual_fixes(const Diagnosis& diagnosis,
                                               const classify::RuleSet& rules);

}  // namespace cuda_err::resolve
