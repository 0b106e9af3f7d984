#include <gmock/gmock.h>

#include <algorithm>
#include <deque>
#include <random>

#include "classify/errors/wording_matcher.hpp"
#include "classify/finder_rig.hpp"
#include "match/pattern_outline.hpp"
#include "support/scratch.hpp"
#include "util/ascii.hpp"

namespace cuda_err::classify {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Place = std::array<std::uint32_t, 3>;

/// Compares the prefiltered search with one that tries every wording on the whole text.
class Comparison {
 public:
  explicit Comparison(const rules::RuleSet& rules)
      : matcher_(rules), scanner_(matcher_.literals()) {
    for (const rules::Rule& rule : rules.rules()) {
      for (const rules::WordingGroup& group : rule.groups) {
        for (const rules::Wording& wording : group.wordings) {
          wordings_.push_back(&wording);
          regexes_.emplace_back(wording.regex);
        }
      }
    }
  }

  /// Returns the number of matches.
  std::size_t expect_agreement(const std::string& text) {
    const text::Document& document = extractor_.plain(text, text::SpanKind::prose);
    const std::vector<Place> expected = by_plain_loop(document);
    EXPECT_EQ(by_prefilter(document), expected) << text;
    return expected.size();
  }

 private:
  std::vector<Place> by_prefilter(const text::Document& document) const {
    match::HitBuffer buffer;
    std::vector<WordingMatch> candidates;
    matcher_.find(document, scanner_.scan(document, match::Scope::titles, buffer), true,
                  candidates);
    std::vector<Place> places;
    places.reserve(candidates.size());
    for (const auto& [range, wording] : candidates)
      places.push_back({wording, range.begin, range.end});
    std::ranges::sort(places);
    return places;
  }

  std::vector<Place> by_plain_loop(const text::Document& document) const {
    std::vector<Place> places;
    for (std::uint32_t i = 0; i < wordings_.size(); ++i) {
      text::Range rest{0, static_cast<std::uint32_t>(document.text.size())};
      while (const auto match = wordings_[i]->regex.empty()
                                    ? find_words(document.folded, wordings_[i]->literals[0], rest)
                                    : regexes_[i].find(document.text, rest)) {
        places.push_back({i, match->begin, match->end});
        rest.begin = match->end;
      }
    }
    return places;
  }

  static std::optional<text::Range> find_words(std::string_view text, const match::Literal& words,
                                               text::Range rest) {
    for (std::size_t at = rest.begin; (at = text.find(words.text, at)) != std::string::npos; ++at) {
      const std::size_t end = at + words.text.size();
      if (words.starts_word && at > 0 && is_alnum(text[at - 1])) continue;
      if (words.ends_word && end < text.size() && is_alnum(text[end])) continue;
      return text::Range{static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(end)};
    }
    return std::nullopt;
  }

  WordingMatcher matcher_;
  match::LiteralScanner scanner_;
  text::TextExtractor extractor_;
  std::vector<const rules::Wording*> wordings_;
  std::deque<match::Regex> regexes_;
};

template <typename Items>
auto pick(const Items& items, std::mt19937& random) {
  return *std::next(std::begin(items), static_cast<int>(random() % std::size(items)));
}

TEST(Prefilter, AgreesWithALoopOverAllBuiltInRules) {
  std::vector<std::string_view> examples;
  Comparison comparison(built_in_rules());
  for (const rules::Rule& rule : built_in_rules().rules()) {
    std::string text;
    for (const rules::Example& example : rule.examples) {
      examples.emplace_back(example.text);
      text += example.text + '\n';
    }
    EXPECT_GT(comparison.expect_agreement(text), 0) << rule.id;
  }
  std::mt19937 random(5);
  for (int round = 0; round < 100; ++round) {
    std::string text;
    for (int piece = 0; piece < 12; ++piece) {
      text += pick(examples, random).substr(random() % 8, 20 + random() % 120);
      text += pick(std::array{"", " ", "\n", "_", ". "}, random);
    }
    comparison.expect_agreement(text);
  }
}

std::string random_pattern(std::mt19937& random, int depth) {
  constexpr std::array atoms = {"abc", " abc", "Cab ", " ",        "\\b",   "\\s+", "\\w",
                                ".",   "[ab]", "\\W",  "\\W{0,2}", "(?-i)", "[^a]", "[ _]",
                                "b_c", "\\.",  "$",    "é",        "a{,2}"};
  std::string pattern;
  for (auto parts = 1 + random() % 4; parts > 0; --parts) {
    if (depth == 0 || random() % 3 != 0) {
      pattern += pick(atoms, random);
      continue;
    }
    pattern += "(" + random_pattern(random, depth - 1);
    if (random() % 2 == 0) pattern += "|" + random_pattern(random, depth - 1);
    pattern += pick(std::array{")", ")?", ")+", ")*?", "){2}", "){0,2}"}, random);
  }
  return pattern;
}

TEST(Prefilter, AgreesWithALoopOverRandomPatterns) {
  std::mt19937 random(11);
  std::string file = "version = 1\n[[rule]]\nid = 'a.b'\nmeaning = 'm'\npatterns = [\n";
  for (int i = 0; i < 400; ++i) {
    file += "'" + random_pattern(random, 2) + pick(std::array{"c", "b", " cab"}, random) + "',\n";
  }
  const test::Scratch scratch;
  const rules::RuleSet rules =
      rules::RuleSet::load(std::array{scratch.write("a.toml", file + "]")});
  Comparison comparison(rules);
  std::size_t matches = 0;
  for (int round = 0; round < 150; ++round) {
    std::string text;
    for (int piece = 0; piece < 40; ++piece) {
      text += pick(std::array{"abc", "cab", "ABC", " ", " ", "\n", "b_c", "b", ".", "É", "a{,2}"},
                   random);
    }
    matches += comparison.expect_agreement(text);
  }
  EXPECT_GT(matches, 5000);
}

std::vector<std::string> literals_of(std::string_view pattern) {
  std::vector<std::string> texts;
  for (const match::Literal& literal : match::outline_pattern(pattern).literals)
    texts.push_back(literal.text);
  return texts;
}

TEST(PatternOutline, PicksTheRarestWordsThatEveryMatchHolds) {
  EXPECT_THAT(literals_of(R"(\bthe model \d+ Flywheel seized)"), ElementsAre(" flywheel seized"));
  EXPECT_THAT(literals_of(R"(\btray jam|\bpaper (out|low))"),
              ElementsAre("tray jam", "paper out", "paper low"));
  EXPECT_THAT(literals_of(R"(\bwidget\b|\d+x\d+)"), IsEmpty());
  EXPECT_THAT(literals_of(R"((\bwidget)?\d)"), IsEmpty());
}

TEST(PatternOutline, BoundsAMatchOnBothSidesOfItsLiteral) {
  const auto bounds = [](std::string_view pattern) {
    const match::PatternOutline outline = match::outline_pattern(pattern);
    return std::array{outline.before, outline.after};
  };
  EXPECT_THAT(bounds(R"(\btray (jam|out).{0,5})"), ElementsAre(0, 5));
  EXPECT_THAT(bounds(R"(\d{1,3}\btray\d|\bpaper\d\d)"), ElementsAre(3, 2));
  EXPECT_THAT(bounds(R"((\btray\d){1,3})"), ElementsAre(0, 11));
  EXPECT_THAT(bounds(R"(.*\btray)"), ElementsAre(match::longest_match, 0));
}

}  // namespace
}  // namespace cuda_err::classify
