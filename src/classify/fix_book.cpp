#include "classify/fix_book.hpp"

#include <algorithm>

#include "classify/phrase.hpp"
#include "text/word_starts.hpp"
#include "util/names.hpp"

namespace cuda_err::embedded {
std::string_view fix_cues();
}

namespace cuda_err::classify {
namespace {

// A hit's tag is its kind, with this bit for a phrase that states the change by itself.
constexpr std::uint32_t change_bit = 1 << 8;
// How far from its object a verb may stand.
constexpr std::uint32_t verb_reach = 60;

std::uint8_t hash_opening(const char* word) {
  return static_cast<std::uint8_t>(word[0] * 53 + word[1] * 11 + word[2]);
}

}  // namespace

FixBook::FixBook(std::vector<Literal>& literals) {
  const TomlTable file = TomlTable::parse(embedded::fix_cues(), "fix-cues.toml");
  for (const std::string& name : file.keys()) {
    if (name == "version") continue;
    const auto kind = static_cast<std::uint32_t>(find_name("fix kind", name, fix_kind_names));
    const TomlTable table = file.table(name);
    table.allow_only({"changes", "objects", "verbs"});
    const auto add = [&](std::string_view key, std::uint32_t tag) {
      for (Phrase& phrase : read_phrases(table, key)) {
        phrase.literal.channel = Channel::fix;
        phrase.literal.scope = Scope::replies;
        phrase.literal.tag = tag;
        literals.push_back(std::move(phrase.literal));
      }
    };
    add("changes", kind | change_bit);
    add("objects", kind);
    for (const auto& [verb, line] : table.strings("verbs")) {
      if (verb.size() < 3) table.fail(line, "a verb needs three letters or more");
      verbs_[kind].starts.push_back(verb);
      verbs_[kind].openings.set(hash_opening(verb.data()));
    }
  }
}

FixMentions FixBook::read(std::span<const Hit> hits, const Sentence& sentence,
                          std::string_view folded) const {
  FixMentions mentions;
  for (const Hit& hit : hits) {
    const auto kind = static_cast<FixKind>(hit.tag);
    const std::uint64_t bit = std::uint64_t{1} << kind;
    if ((mentions.changes & bit) != 0 || hit.end > sentence.end) continue;
    const std::uint32_t begin = hit.begin - std::min(hit.begin - sentence.begin, verb_reach);
    const std::uint32_t end = std::min(hit.end + verb_reach, sentence.end);
    const bool is_change =
        (hit.tag & change_bit) != 0 || (!sentence.is_pasted && has_verb(kind, folded, begin, end));
    (is_change ? mentions.changes : mentions.hints) |= bit;
  }
  mentions.hints &= ~mentions.changes;
  return mentions;
}

bool FixBook::has_verb(FixKind kind, std::string_view folded, std::size_t begin,
                       std::size_t end) const {
  const Verbs& verbs = verbs_[kind];
  bool found = false;
  text::for_each_word_start(folded, begin, end, [&](std::size_t at) {
    if (!verbs.openings[hash_opening(folded.data() + at)] || at >= end) return;
    const std::string_view words = folded.substr(at, end - at);
    for (const std::string& verb : verbs.starts)
      found = found || (verb.front() == words.front() && words.starts_with(verb));
  });
  return found;
}

}  // namespace cuda_err::classify
