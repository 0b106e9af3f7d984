#pragma once

#include <span>

#include "issues/known_issues.hpp"

namespace cuda_err::issues {

/// Works out an issue's problem, rule, symptom, wordings and title from its topics and its entry.
void name_issue(KnownIssue& issue, const rules::RuleSet& rules);

/// Where an earlier issue has the same title, gives an issue that of its most typical topic.
void tell_titles_apart(std::span<KnownIssue> issues);

}  // namespace cuda_err::issues
