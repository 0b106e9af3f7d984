#include "classify/classifier.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "classify/error_finder.hpp"
#include "classify/solved_title.hpp"
#include "classify/speech_reader.hpp"
#include "text/tokenizer.hpp"
#include "util/error.hpp"
#include "util/utf8.hpp"

namespace cuda_err::classify {
namespace {

std::unique_ptr<const RE2> compile_query(const std::optional<std::string>& pattern) {
  if (!pattern) return nullptr;
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(false);
  auto query = std::make_unique<const RE2>(*pattern, options);
  if (!query->ok()) {
    throw Error(fmt::format("'{}' is not a valid RE2 pattern: {}", *pattern, query->error()));
  }
  return query;
}

}  // namespace

struct Classifier::Shared {
  /// The books add their phrases to `literals`, so that one scan serves them and the rules.
  Shared(std::vector<Literal> literals, const ClassifierOptions& options)
      : query(compile_query(options.query)),
        cues(literals),
        fixes(literals),
        scanner(std::move(literals)) {}

  bool matches_query(const text::Document& document) const {
    return query && RE2::PartialMatch({document.text.data(), document.text.size()}, *query);
  }

  std::unique_ptr<const RE2> query;
  CueBook cues;
  FixBook fixes;
  LiteralScanner scanner;
};

struct Classifier::Buffers {
  Buffers(ErrorFinder finder, const Shared& shared)
      : errors(std::move(finder)), speech(shared.cues, shared.fixes) {}

  text::Tokenizer tokenizer;
  Hits hits;
  ErrorFinder errors;
  SpeechReader speech;
};

Classifier::Classifier(const RuleSet& rules, const ClassifierOptions& options) {
  ErrorFinder finder(rules, options.keep_unmatched);
  shared_ = std::make_shared<const Shared>(finder.literals(), options);
  buffers_ = std::make_unique<Buffers>(std::move(finder), *shared_);
}

Classifier::Classifier(const Classifier& other)
    : shared_(other.shared_),
      buffers_(std::make_unique<Buffers>(other.buffers_->errors, *shared_)) {}

Classifier::~Classifier() = default;

TitleFacts Classifier::title(std::string_view title) {
  const text::Document& document = buffers_->tokenizer.plain(title, text::SpanKind::prose);
  shared_->scanner.scan(document, Scope::titles, buffers_->hits);
  return {SparseErrorFacts(buffers_->errors.find(document, buffers_->hits, TextKind::title)),
          title_says_solved(document.folded), shared_->matches_query(document)};
}

PostFacts Classifier::post(const read::PostRecord& post, std::int64_t topic_id) {
  auto& [tokenizer, hits, errors, speech] = *buffers_;
  const text::Document& document =
      post.markup == read::Markup::html ? tokenizer.html(post.body) : tokenizer.markdown(post.body);
  const bool is_question = post.head.number == 1;
  shared_->scanner.scan(document, is_question ? Scope::anywhere : Scope::replies, hits);
  const auto edit = is_question ? speech.find_edit(document, hits) : std::nullopt;
  if (edit) shared_->scanner.scan(document, Scope::replies, hits);
  return {.errors = SparseErrorFacts(
              errors.find(document, hits, is_question ? TextKind::question : TextKind::reply)),
          .speech = is_question
                        ? speech.read_question(document, hits, errors.message_ranges(), edit)
                        : speech.read_reply(document, hits, errors.message_ranges(), topic_id),
          .characters = static_cast<std::uint32_t>(count_characters(document.text)),
          .code_blocks = document.code_blocks,
          .matches_query = is_question && shared_->matches_query(document)};
}

}  // namespace cuda_err::classify
