#include "resolve/analysis.hpp"

#include "resolve/scorer.hpp"
#include "util/file.hpp"
#include "util/parallel.hpp"
#include "util/prefetch.hpp"

namespace cuda_err::resolve {

Analysis analyze(const AnalysisOptions& options, const classify::RuleSet& rules) {
  Analysis analysis;
  analysis.weights = options.weights_file
                         ? parse_weights(read_file(*options.weights_file), *options.weights_file)
                         : built_in_weights();
  analysis.corpus = corpus::load_corpus(options.read, {rules, options.classifier});
  analysis.topics = resolve_topics(analysis.corpus, rules, analysis.weights, options);
  return analysis;
}

std::vector<AnalyzedTopic> resolve_topics(const corpus::Corpus& corpus,
                                          const classify::RuleSet& rules, const Weights& weights,
                                          const AnalysisOptions& options) {
  std::vector<AnalyzedTopic> topics(corpus.topics.size());
  parallel_for_runs(
      topics.size(), 256, options.read.threads, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
          if (i + 2 < end) prefetch(corpus.topics[i + 2].posts);
          AnalyzedTopic& analyzed = topics[i];
          analyzed.topic = &corpus.topics[i];
          analyzed.diagnosis = diagnose(*analyzed.topic, rules);
          analyzed.outcome = score_topic(*analyzed.topic, usual_fixes(analyzed.diagnosis, rules),
                                         weights, options.explain_replies);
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
