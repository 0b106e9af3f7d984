#include "issues/known_issues.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "issues/fix_chooser.hpp"
#include "issues/naming.hpp"

namespace cuda_err::issues {
namespace {

/// With neither an error nor a symptom, fewer topics than this are too slight a sign of an issue.
constexpr std::size_t fewest_unnamed_topics = 3;

bool suits_page(const KnownIssue& issue) {
  if (issue.kept != nullptr) return !issue.kept->hidden;
  return !issue.problem.empty() || issue.symptom != nullptr ||
         issue.topics.size() >= fewest_unnamed_topics;
}

}  // namespace

std::vector<KnownIssue> list_known_issues(const report::Selection& selection,
                                          const IssueFile& file) {
  std::map<std::string_view, const KeptIssue*> kept;
  for (const KeptIssue& entry : file.entries) kept[entry.id] = &entry;
  const report::GroupKey* key = &report::find_group_key("known_issue");
  const report::RecentWindows windows(selection);
  std::vector<KnownIssue> issues;
  for (report::Group& group : report::group_by({&key, 1}, selection.topics, selection)) {
    KnownIssue& issue = issues.emplace_back();
    issue.id = to_text(group.key.front());
    issue.topics = std::move(group.topics);
    if (const auto entry = kept.find(issue.id); entry != kept.end()) issue.kept = entry->second;
    issue.change = windows.change_of(issue.id);
    name_issue(issue, selection.rules);
  }
  tell_titles_apart(issues);
  return issues;
}

KnownIssues find_known_issues(const report::Selection& selection, const IssueFile& file,
                              const PageOptions& options) {
  std::vector<KnownIssue> all = list_known_issues(selection, file);
  // The maintainer's own answer holds though its topics have left the dump, or are yet to come.
  for (const KeptIssue& entry : file.entries) {
    if (entry.answer.empty() || !selection.query.filter_words.empty()) continue;
    if (std::ranges::find(all, &entry, &KnownIssue::kept) == all.end())
      name_issue(all.emplace_back(KnownIssue{.id = entry.id, .kept = &entry}), selection.rules);
  }

  KnownIssues page{.is_reviewed = options.reviewed};
  FixChooser chooser(selection, file);
  for (KnownIssue& issue : all) {
    if (!suits_page(issue)) continue;
    if (++page.problems > options.commonest && issue.kept == nullptr) continue;
    if (options.reviewed && issue.kept == nullptr) {
      page.unreviewed.push_back(std::move(issue));
    } else if (page.commonest.size() < options.most_entries.value_or(all.size())) {
      chooser.choose(issue, options.reviewed);
      page.commonest.push_back(std::move(issue));
    }
  }
  page.warnings = chooser.warnings();
  return page;
}

}  // namespace cuda_err::issues
