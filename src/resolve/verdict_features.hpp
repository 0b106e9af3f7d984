#pragma once

#include <cstdint>
#include <vector>

#include "resolve/conversation.hpp"
#include "resolve/model.hpp"

namespace cuda_err::resolve {

/// The yes-or-no features of a whole topic, for Model::resolved, Model::credit or Model::offer.
struct VerdictFeatures {
  Features values{};
  /// For each feature that holds, the number of the post that shows it.
  std::array<std::int32_t, std::tuple_size_v<Features>> posts{};
};

VerdictFeatures verdict_features(Model model, const Conversation& conversation);

/// Model::credit for a given post of the asker's, or null if the asker wrote none.
VerdictFeatures credit_features(const Conversation& conversation, const Turn* report);

/// The asker's post that best shows how the topic ended, or null.
const Turn* askers_report(const Conversation& conversation);

std::vector<FeatureName> verdict_feature_names(Model model);

}  // namespace cuda_err::resolve
