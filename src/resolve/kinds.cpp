#include "resolve/kinds.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "resolve/kind_features.hpp"

namespace cuda_err::resolve {
namespace {

constexpr double least_first_chance = 0.32;
// A fix of two kinds shares the chance between them.
constexpr double least_further_chance = 0.2;
// Such a post hardly states a fix at all, whatever its topic's error usually needs.
constexpr float least_fix_score = -3.5F;

std::array<double, kind_count> kind_chances(const KindSigns& signs, const Weights& weights) {
  // With a row's padding, the sums take whole vectors.
  std::array<float, sizeof lexicon::KindRows::value_type::steps> steps{};
  for (const auto& [term, value] : signs.terms) {
    const auto* row = weights.kind_words->find(term);
    if (row == nullptr) continue;
    for (std::size_t kind = 0; kind < steps.size(); ++kind) {
      steps[kind] += value * static_cast<float>(row->steps[kind]);
    }
  }
  std::array<double, kind_count> chances{};
  for (std::size_t kind = 0; kind < kind_count; ++kind) {
    const KindSigns::Values& features = signs.features[kind];
    chances[kind] = signs.is_possible[kind]
                        ? std::inner_product(features.begin(), features.end(),
                                             weights.choices.of(Model::kind).begin(),
                                             steps[kind] * lexicon::weight_step)
                        : std::numeric_limits<double>::lowest();
  }
  softmax(chances);
  return chances;
}

}  // namespace

FixKinds name_kinds(const corpus::Topic& topic, const corpus::Post& post,
                    std::span<const rules::FixKind> usual_fixes, const Weights& weights,
                    float post_chance) {
  FixKinds named;
  if (post.facts.reply.scores.fix < least_fix_score || post_chance < least_first_chance)
    return named;
  auto chances = kind_chances(kind_signs(topic, post, usual_fixes), weights);
  while (named.count < named.kinds.size()) {
    const auto best = std::ranges::max_element(chances);
    const auto kind = static_cast<rules::FixKind>(best - chances.begin());
    const double least = named.count == 0 ? least_first_chance : least_further_chance;
    if (kind == no_kind || *best * post_chance < least) break;
    named.kinds[named.count++] = kind;
    *best = 0;
  }
  return named;
}

}  // namespace cuda_err::resolve
