#include "resolve/evidence.hpp"

#include <algorithm>
#include <cmath>

namespace cuda_err::resolve {
namespace {

constexpr auto fact_words = std::to_array<std::string_view>({
    "post {} is marked as the solution",
    "that post is not in the dump",
    "a post that is not in the dump is marked as the solution",
    "it credits post {}",
    "nobody but the asker wrote",
    "posts missing from the dump: {}",
    "no reply offers a fix that stands",
    "no sign either way",
});

// A lighter weight, or a smaller share in what a post says, is too unsure to show as a reason.
constexpr float least_weight = 0.1F;
constexpr float least_share = 0.34F;

}  // namespace

void Evidence::push(Reason reason, std::int32_t number) {
  if (count_ == reasons_.size()) return;
  numbers_[count_] = number;
  reasons_[count_++] = reason;
}

void Evidence::add(Fact fact, std::int32_t number) {
  Reason reason{static_cast<std::uint8_t>(fact)};
  reason.is_fact = true;
  push(reason, number);
}

void Evidence::add_weightiest(Model model, const Features& features, const Features& weights,
                              std::span<const std::int32_t> posts, int direction,
                              std::size_t most) {
  const auto names = feature_names(model);
  std::array<std::pair<float, std::uint8_t>, std::tuple_size_v<Features>> ranked;
  std::size_t count = 0;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const float pull = features[i] * weights[i];
    const float weight = direction == 0 ? std::abs(pull) : pull * static_cast<float>(direction);
    ranked[count] = {-weight, static_cast<std::uint8_t>(i)};
    count += static_cast<std::size_t>(weight >= least_weight) &
             static_cast<std::size_t>(features[i] >= least_share) &
             static_cast<std::size_t>(!names[i].words.empty());
  }
  std::sort(ranked.begin(), ranked.begin() + count);
  for (const auto& [weight, i] : std::span(ranked).first(std::min(count, most))) {
    Reason reason{i};
    reason.model = model;
    reason.is_against = direction == 0 && weights[i] < 0;
    push(reason, posts[posts.size() == 1 ? 0 : i]);
  }
}

std::vector<std::string> Evidence::describe() const {
  std::vector<std::string> sentences;
  sentences.reserve(count_);
  for (std::size_t i = 0; i < count_; ++i) {
    const Reason reason = reasons_[i];
    std::string sentence(reason.is_against ? "against: " : "");
    sentence +=
        reason.is_fact ? fact_words[reason.index] : feature_names(reason.model)[reason.index].words;
    if (const std::size_t gap = sentence.find("{}"); gap != std::string::npos) {
      sentence.replace(gap, 2, std::to_string(numbers_[i]));
    }
    if (std::find(sentences.begin(), sentences.end(), sentence) == sentences.end()) {
      sentences.push_back(std::move(sentence));
    }
  }
  return sentences;
}

}  // namespace cuda_err::resolve
