#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <limits>
#include <memory>

#include "cli/args/values.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/filter_flags.hpp"
#include "cli/options/input_flags.hpp"
#include "cli/options/issue_flag.hpp"
#include "cli/options/output.hpp"
#include "issues/faq_table.hpp"
#include "issues/page_words.hpp"
#include "report/table/number_words.hpp"
#include "util/ascii.hpp"
#include "util/error.hpp"
#include "util/file.hpp"
#include "util/names.hpp"
#include "util/utf8.hpp"
#include "write/faq_markdown.hpp"
#include "write/html/faq_page.hpp"
#include "write/issue_draft.hpp"
#include "write/text/display_text.hpp"

namespace cuda_err::cli {
namespace {

using report::counted;

/// So many fit into one Discourse post, as a rule.
constexpr std::size_t problems_on_page = 10;
constexpr std::size_t longest_discourse_post = 32'000;

struct FaqFlags {
  InputFlags input;
  FilterFlags filters;
  OutputFlags output;
  std::optional<std::string> top;
  bool reviewed = false;

  bool names_toml_file() const { return to_lower(output.path.value_or("")).ends_with(".toml"); }
  bool asks_for_draft() const {
    return output.format ? output.format == "toml" : names_toml_file();
  }
};

std::vector<std::string_view> faq_formats() {
  std::vector<std::string_view> names(write::format_names.begin(), write::format_names.end());
  names.emplace_back("toml");
  return names;
}

/// No table can be written as TOML, so a draft takes the way of the Markdown page.
OutputFlags page_or_rows(const FaqFlags& flags) {
  OutputFlags output = flags.output;
  if (output.format) find_name("format", *output.format, faq_formats());
  if (flags.asks_for_draft()) output.format = "markdown";
  return output;
}

/// The command that made the first draft must not undo the edits when it is run again.
void refuse_losing_edits(const FaqFlags& flags) {
  std::error_code error;
  const std::string path = flags.output.path.value_or("");
  if (flags.input.issue_file || !std::filesystem::is_regular_file(path, error)) return;
  if (write::has_own_words(read_file(path))) {
    throw Error(fmt::format(
        "{0}: a new draft would lose this file's edits; give --issues {0} and write to another",
        path));
  }
}

issues::PageOptions page_options(const FaqFlags& flags, bool is_page) {
  if (flags.reviewed && !flags.input.issue_file)
    throw Error("--reviewed needs --issues FILE; `faq --format toml` drafts one");
  issues::PageOptions options{
      .commonest = is_page ? problems_on_page : std::numeric_limits<std::size_t>::max(),
      .reviewed = flags.reviewed};
  if (flags.top) {
    options.commonest = static_cast<std::size_t>(parse_integer("--top", *flags.top, 1));
    options.most_entries = options.commonest;
  }
  return options;
}

void name_what_waits(const issues::KnownIssues& issues, const report::Links& links,
                     Console& console) {
  for (const issues::KnownIssue& issue : issues.unreviewed) {
    console.warn(fmt::format("waits for review: the entry {} ({}): {}", issue.id,
                             counted(issue.topics.size(), "topic"), write::printable(issue.title)));
  }
  for (const issues::KnownIssue& issue : issues.commonest) {
    for (const issues::Fix& fix : issue.passed_over) {
      console.warn(fmt::format("waits for review: the quote \"{}\" for {} ({}): {}",
                               fix.reference().name(), issue.id,
                               to_lower(issues::fix_count_words(fix)), fix.link(links)));
    }
  }
}

std::string faq_counts(const issues::KnownIssues& issues, const report::Selection& selection) {
  const auto confirmed =
      std::ranges::count_if(issues.commonest, [](const issues::KnownIssue& issue) {
        return std::ranges::any_of(issue.fixes, &issues::Fix::is_confirmed);
      });
  std::string line = fmt::format("{} in {}", counted(issues.problems, "problem"),
                                 counted(selection.topics.size(), "topic"));
  if (issues.is_reviewed) {
    line += fmt::format(", {} reviewed", issues.commonest.size());
  } else if (issues.commonest.size() < issues.problems) {
    line += fmt::format(", the first {} kept (--top)", issues.commonest.size());
  }
  line += fmt::format(": {} with a confirmed fix", report::with_commas(confirmed));
  if (selection.now) line += fmt::format("; as of {} UTC", format_timestamp(*selection.now));
  return line;
}

std::string page_text(const issues::KnownIssues& issues, const report::Selection& selection,
                      write::Format format, Console& console) {
  if (!issues.commonest.empty() && selection.links.base_url().empty())
    console.warn("the page's links work only on the forum itself; give --base-url for others");
  if (format == write::Format::html) return write::faq_page(issues, selection);
  std::string page = write::faq_markdown(issues, selection);
  if (const std::size_t length = count_characters(page); length > longest_discourse_post) {
    console.warn(fmt::format(
        "the page has {} characters, and a Discourse post takes {}; lower --top, or write HTML",
        report::with_commas(length), report::with_commas(longest_discourse_post)));
  }
  return page;
}

ExitStatus write_faq(const FaqFlags& flags, Console& console) {
  analysis::AnalysisOptions options = flags.input.options();
  options.classifier.query = flags.filters.pattern();
  options.keep_bodies = options.find_issues = true;
  const auto rules = rules::RuleSet::load(flags.input.rule_files);
  const report::Query query = flags.filters.query(rules);
  report::Table columns = issues::faq_table({}, report::Links());
  flags.output.pick_columns(columns);
  const issues::IssueFile kept = read_issue_file(flags.input.issue_file, rules);

  if (flags.asks_for_draft()) refuse_losing_edits(flags);
  Output output(page_or_rows(flags), flags.input.paths(), console, options.read.threads);
  const write::Format format = output.format();
  const bool is_page = format == write::Format::markdown || format == write::Format::html;
  if (is_page && !flags.output.columns.empty())
    throw Error("--columns is for the rows of faq, not for its page; add --format csv");
  const issues::PageOptions wanted = page_options(flags, is_page);

  const analysis::Analysis analysis = with_kept_issues(
      analyze_input(options, rules, console, flags.input.label_files), kept, console);
  const report::Selection selection(analysis, rules, query, flags.input.links(analysis.corpus));
  warn_about(selection, false, console);
  const issues::KnownIssues issues = issues::find_known_issues(selection, kept, wanted);
  for (const std::string& warning : issues.warnings) console.warn(warning);
  if (is_page) {
    output.target().write(flags.asks_for_draft() ? write::issue_draft(issues, kept)
                                                 : page_text(issues, selection, format, console));
    output.commit();
  } else {
    output.finish(issues::faq_table(issues, selection.links));
  }
  if (flags.reviewed) name_what_waits(issues, selection.links, console);
  console.note(faq_counts(issues, selection));
  return ExitStatus::done;
}

std::vector<Flag> faq_flags(FaqFlags& values) {
  std::vector<Flag> flags = {
      make_flag("top", "N", &values.top,
                "Keep the N commonest known issues. The default is all in rows, and on a page 10 "
                "and the other entries of `--issues`."),
      make_flag(
          "reviewed", "", &values.reviewed,
          "Publish only the entries and pins of `--issues`, and name what waits for review.")};
  flags = joined(
      {flags, values.filters.flags(), values.output.flags(), values.input.flags_with_labels()});
  flags.push_back(issue_flag(values.input.issue_file));

  Flag& format = *std::ranges::find(flags, "format", &Flag::name);
  format.choices = faq_formats();
  format.is_implied = [&values, by_others = format.is_implied] {
    return values.names_toml_file() || by_others();
  };
  return flags;
}

}  // namespace

Command faq_command() {
  const auto values = std::make_shared<FaqFlags>();
  return {
      .name = "faq",
      .summary = "Write the commonest known issues, each with the fixes that worked",
      .description =
          "`markdown` and `html` give a page to publish, and `toml` gives that page as a file "
          "to edit for `--issues`. The other formats give a row for each fix.",
      .examples = {{"A page to paste into a forum or a wiki.",
                    "cuda-err faq raw/ -o known-issues.md"},
                   {"One HTML file on this year's memory errors.",
                    "cuda-err faq raw/ --family memory --since 365d -o memory.html"},
                   {"Today's page as a file to edit.", "cuda-err faq raw/ -o known-issues.toml"},
                   {"Publish only what that file holds.",
                    "cuda-err faq raw/ --issues known-issues.toml --reviewed -o "
                    "known-issues.html"},
                   {"The fixes, for a script.", "cuda-err faq raw/ --format json"}},
      .positionals = {values->input.positional()},
      .flags = faq_flags(*values),
      .run = [values](Console& console) { return write_faq(*values, console); }};
}

}  // namespace cuda_err::cli
