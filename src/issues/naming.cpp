#include "issues/naming.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "classify/tracebacks/error_template.hpp"
#include "issues/page_words.hpp"
#include "report/select/tally.hpp"
#include "util/ascii.hpp"

namespace cuda_err::issues {
namespace {

using report::AnalyzedTopic;
using report::Topics;

constexpr std::size_t longest_title = 110;
constexpr std::size_t longest_plain_error = 90;

/// The topics with the value that most of them have. Of equals, an empty value comes last.
template <typename Read>
Topics most_typical(const Topics& topics, Read read) {
  std::map<std::string_view, Topics> by_value;
  for (const AnalyzedTopic* topic : topics) by_value[read(*topic)].push_back(topic);
  const auto support = [](const auto& each) {
    return std::pair(each.second.size(), !each.first.empty());
  };
  return std::ranges::max_element(by_value, {}, support)->second;
}

/// A rule also fires on a sentence that tells of the error, such as "Then I ran out of memory".
bool is_askers_sentence(const std::string& text) {
  static const RE2 first_person(R"re((?i)(?:^|\s)(?:i|i'm|i've|my|we|our)\s)re");
  return RE2::PartialMatch(text, first_person);
}

std::vector<Wording> wordings_of(const KnownIssue& issue, const rules::RuleSet& rules) {
  std::map<std::string, Topics> pastes;
  for (const AnalyzedTopic* topic : issue.topics) {
    if (!topic->diagnosis.error_text.empty())
      pastes[classify::error_template(topic->diagnosis.error_text)].push_back(topic);
  }
  std::vector<Wording> wordings;
  for (auto& [masked, topics] : pastes) {
    std::ranges::stable_sort(
        topics, {}, [](const AnalyzedTopic* topic) { return topic->diagnosis.error_text.size(); });
    const AnalyzedTopic& middle = *topics[(topics.size() - 1) / 2];
    const bool is_own =
        report::problem_of(middle, rules) == issue.problem && !is_askers_sentence(masked);
    wordings.push_back(
        {masked, middle.diagnosis.error_text, topics.size(), topics.size() > 1 || is_own});
  }
  std::ranges::stable_sort(wordings, std::greater(), [](const Wording& wording) {
    return std::pair(wording.is_telling, wording.topics);
  });
  return wordings;
}

/// The first sentence of a template, which has none of one asker's paths and numbers.
std::string error_title(std::string error) {
  static const RE2 mask("<[a-z]+>");
  RE2::GlobalReplace(&error, mask, "…");
  constexpr std::size_t shortest = 24;
  std::size_t end =
      std::min({error.find(". ", shortest), error.find("! ", shortest), error.size()});
  if (end > longest_plain_error) end = std::min(end, error.find(": ", longest_plain_error / 2));
  std::string title = shortened(trim(std::string_view(error).substr(0, end)), longest_title);
  if (title.ends_with(':') || title.ends_with('.')) title.pop_back();
  std::ranges::replace(title, '`', '\'');
  return '`' + title + '`';
}

/// It takes the wording of most askers, and one that is surely a program's.
bool can_be_title(const Wording& wording, const KnownIssue& issue) {
  static const RE2 label(R"([\w.]*(?:Error|Exception)\w*: .*)");
  std::size_t pasted = 0;
  for (const Wording& each : issue.wordings) pasted += each.topics;
  return 2 * wording.topics >= pasted &&
         (wording.topics > 1 || RE2::FullMatch(wording.masked, label));
}

/// Values that every asker saw alike are part of the message, and need no mask.
std::string unmasked_if_shared(const std::string& masked, const KnownIssue& issue) {
  const auto wording = std::ranges::find(issue.wordings, masked, &Wording::masked);
  if (wording == issue.wordings.end() || wording->topics < 2) return masked;
  const std::size_t alike = report::count(issue.topics, [&](const AnalyzedTopic& topic) {
    return topic.diagnosis.error_text == wording->pasted;
  });
  return alike == wording->topics ? std::string(wording->pasted) : masked;
}

std::set<std::string> words_of_title(std::string_view title) {
  std::string spaced = to_lower(title);
  std::ranges::replace_if(
      spaced, [](char c) { return !is_alnum(c); }, ' ');
  std::set<std::string> words;
  for (const std::string_view word : split(spaced, ' ')) {
    if (word.size() > 2) words.emplace(word);
  }
  return words;
}

/// Without a form's label, such as `[Issue]:`.
std::string bare_title(const AnalyzedTopic& topic) {
  static const RE2 labels(R"(^(?:\s*\[[^\]]{1,20}\]:?)+\s*(\S))");
  std::string title(trim(link_words(topic)));
  RE2::Replace(&title, labels, R"(\1)");
  return title;
}

/// The title with the most words that other titles have too, for its length.
std::string central_title(const Topics& topics) {
  constexpr double usual_words = 4;
  std::map<std::string, std::size_t> titles_with;
  for (const AnalyzedTopic* topic : topics) {
    for (const std::string& word : words_of_title(bare_title(*topic))) ++titles_with[word];
  }
  const auto centrality = [&](const AnalyzedTopic* topic) {
    const std::set<std::string> words = words_of_title(bare_title(*topic));
    double shared = 0;
    for (const std::string& word : words) shared += static_cast<double>(titles_with[word] - 1);
    return shared / (static_cast<double>(words.size()) + usual_words);
  };
  return bare_title(**std::ranges::max_element(topics, {}, centrality));
}

std::string title_of(const KnownIssue& issue, bool has_main_problem) {
  if (issue.kept != nullptr && !issue.kept->title.empty()) return issue.kept->title;
  if (issue.topics.empty()) return issue.id;
  if (issue.rule != nullptr) {
    // Where a signature is split into several issues, its meaning would not tell them apart.
    if (issue.id != issue.rule->id && !issue.wordings.empty() &&
        can_be_title(issue.wordings.front(), issue)) {
      std::string title = error_title(unmasked_if_shared(issue.wordings.front().masked, issue));
      if (title.size() <= longest_plain_error) return title;
    }
    const std::string_view meaning = issue.rule->meaning;
    return std::string(meaning.substr(0, meaning.size() - (meaning.ends_with('.') ? 1 : 0)));
  }
  if (has_main_problem) return error_title(unmasked_if_shared(issue.problem, issue));
  return issue.symptom != nullptr ? issue.symptom->title : central_title(issue.topics);
}

}  // namespace

void name_issue(KnownIssue& issue, const rules::RuleSet& rules) {
  bool has_main_problem = false;
  if (!issue.topics.empty()) {
    const auto problem = [&](const AnalyzedTopic& topic) {
      return report::problem_of(topic, rules);
    };
    const Topics typical = most_typical(issue.topics, problem);
    issue.problem = problem(*typical.front());
    const std::size_t with_problem = report::count(
        issue.topics, [&](const AnalyzedTopic& topic) { return !problem(topic).empty(); });
    has_main_problem = !issue.problem.empty() && 2 * typical.size() >= with_problem;
    if (has_main_problem) {
      issue.rule = report::primary_rule(*typical.front(), rules);
    } else {
      const auto symptom = [](const AnalyzedTopic& topic) {
        return topic.symptom != nullptr ? std::string_view(topic.symptom->id) : "";
      };
      issue.symptom = most_typical(issue.topics, symptom).front()->symptom;
    }
    issue.wordings = wordings_of(issue, rules);
  }
  issue.title = title_of(issue, has_main_problem);
}

void tell_titles_apart(std::span<KnownIssue> issues) {
  std::set<std::string> taken;
  for (KnownIssue& issue : issues) {
    const bool is_maintainers = issue.kept != nullptr && !issue.kept->title.empty();
    if (!taken.insert(issue.title).second && !is_maintainers)
      issue.title = central_title(issue.topics);
  }
}

}  // namespace cuda_err::issues
