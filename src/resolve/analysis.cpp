#include "resolve/analysis.hpp"

#include <algorithm>

#include "resolve/scorer.hpp"
#include "util/file.hpp"
#include "util/parallel.hpp"

namespace cuda_err::resolve {

Analysis analyze(const AnalysisOptions& options, const classify::RuleSet& rules) {
  Analysis analysis;
  analysis.weights = options.weights_file
                         ? parse_weights(read_file(*options.weights_file), *options.weights_file)
                         : built_in_weights();
  analysis.corpus = corpus::load_corpus(options.read, {rules, options.classifier});
  analysis.topics = resolve_topics(analysis.corpus, rules, analysis.weights, options.read.threads);
  return analysis;
}

std::vector<AnalyzedTopic> resolve_topics(const corpus::Corpus& corpus,
                                          const classify::RuleSet& rules, const Weights& weights,
                                          unsigned threads) {
  constexpr std::size_t block = 256;
  std::vector<AnalyzedTopic> topics(corpus.topics.size());
  parallel_for((topics.size() + block - 1) / block, threads, [&](std::size_t index) {
    for (std::size_t i = index * block; i < std::min((index + 1) * block, topics.size()); ++i) {
      AnalyzedTopic& analyzed = topics[i];
      analyzed.topic = &corpus.topics[i];
      analyzed.diagnosis = diagnose(*analyzed.topic, rules);
      analyzed.outcome =
          score_topic(*analyzed.topic, usual_fixes(analyzed.diagnosis, rules), weights);
    }
  });
  return topics;
}

std::span<const classify::FixKind> usual_fixes(const Diagnosis& diagnosis,
                                               const classify::RuleSet& rules) {
  const auto primary = diagnosis.primary();
  return primary ? rules[*primary].usual_fixes : std::span<const classify::FixKind>();
}

}  // namespace cuda_err::resolve
