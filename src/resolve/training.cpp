#include "resolve/training.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "resolve/kind_features.hpp"
#include "resolve/reply_features.hpp"
#include "resolve/verdict_features.hpp"
#include "util/among.hpp"
#include "util/error.hpp"

namespace cuda_err::resolve {
namespace {

// How far each model's weights may stray from the prior, chosen by cross-validation.
constexpr PerModel<double> variances = {{0.3, 4, 2, 2, 1}};

std::optional<Example> if_instructive(Example example) {
  const bool has_right = std::any_of(example.options.begin(), example.options.end(),
                                     [](const Example::Option& option) { return option.is_right; });
  return has_right && example.options.size() > 1 ? std::optional(std::move(example)) : std::nullopt;
}

std::optional<Example> reply_example(const Conversation& conversation,
                                     const std::vector<std::int32_t>& answers) {
  Example example;
  for (const Turn& turn : conversation.turns) {
    example.options.push_back(
        {reply_features(conversation, turn), is_among(turn.number(), answers)});
  }
  return if_instructive(std::move(example));
}

std::optional<Example> kind_example(const corpus::Post& fix, const Lesson& lesson) {
  Example example;
  for (const classify::FixSign& sign : candidate_kinds(fix.facts)) {
    example.options.push_back(
        {kind_features(sign, lesson.usual_fixes), is_among(sign.kind, lesson.label.kinds)});
  }
  return if_instructive(std::move(example));
}

void add_verdict_examples(const Conversation& conversation, Status status, Lesson& lesson) {
  const auto add = [&](Model model, bool is_yes) {
    lesson.examples.of(model) =
        Example::yes_or_no(verdict_features(model, conversation).values, is_yes);
  };
  add(Model::resolved, is_resolved(status));
  if (status == Status::confirmed || status == Status::self_resolved) {
    add(Model::credit, status == Status::confirmed);
  }
  const bool has_helper = std::any_of(conversation.turns.begin(), conversation.turns.end(),
                                      [](const Turn& turn) { return !turn.by_asker(); });
  if (!is_resolved(status) && has_helper) add(Model::offer, status == Status::proposed);
}

void add_examples(Lesson& lesson) {
  const corpus::Topic& topic = *lesson.topic;
  const Conversation conversation(topic);
  const bool is_marked = !topic.accepted_posts.empty();
  const auto& answers = is_marked ? topic.accepted_posts : lesson.label.fix_posts;
  lesson.examples.of(Model::reply) = reply_example(conversation, answers);
  lesson.tests_ranking = is_marked && lesson.examples.of(Model::reply).has_value();
  if (const corpus::Post* fix = answers.empty() ? nullptr : topic.find_post(answers.front())) {
    lesson.examples.of(Model::kind) = kind_example(*fix, lesson);
  }
  if (lesson.label.status && !is_marked) {
    add_verdict_examples(conversation, *lesson.label.status, lesson);
  }
  // A mark tells whose fix it was, and so whether the asker's report of success gives credit.
  if (lesson.tests_ranking && conversation.asker_success != nullptr) {
    const corpus::Post* marked = topic.find_post(answers.front());
    if (marked != nullptr && marked->head.number <= conversation.asker_success->number()) {
      lesson.examples.of(Model::credit) = Example::yes_or_no(
          verdict_features(Model::credit, conversation).values, !marked->by_asker);
    }
  }
}

}  // namespace

std::vector<Lesson> collect_lessons(const Analysis& analysis, const Labels& labels,
                                    const classify::RuleSet& rules) {
  Labels unused = labels;
  std::vector<Lesson> lessons;
  for (const AnalyzedTopic& analyzed : analysis.topics) {
    auto label = unused.extract(analyzed.topic->head.id);
    if (!label && analyzed.topic->accepted_posts.empty()) continue;
    lessons.push_back({.topic = analyzed.topic,
                       .usual_fixes = usual_fixes(analyzed.diagnosis, rules),
                       .label = label ? std::move(label.mapped()) : Label()});
    add_examples(lessons.back());
  }
  if (!unused.empty()) {
    throw Error(fmt::format("--labels names topic {}, which is not in the input ({} such in all)",
                            unused.begin()->first, unused.size()));
  }
  return lessons;
}

std::size_t count_examples(std::span<const Lesson> lessons, Model model) {
  return static_cast<std::size_t>(
      std::count_if(lessons.begin(), lessons.end(),
                    [&](const Lesson& lesson) { return lesson.examples.of(model).has_value(); }));
}

Weights train(std::span<const Lesson> lessons, const Weights& prior,
              const std::function<bool(std::size_t)>& is_used) {
  Weights weights = prior;
  for (std::size_t model = 0; model < model_names.size(); ++model) {
    if (count_examples(lessons, static_cast<Model>(model)) < fewest_examples) continue;
    std::vector<const Example*> examples;
    for (std::size_t i = 0; i < lessons.size(); ++i) {
      const auto& example = lessons[i].examples[model];
      if (example && is_used(i)) examples.push_back(&*example);
    }
    weights[model] = fit_weights(examples, feature_names(static_cast<Model>(model)), prior[model],
                                 variances[model]);
  }
  return weights;
}

}  // namespace cuda_err::resolve
