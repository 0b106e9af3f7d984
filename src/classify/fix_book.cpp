#include "classify/fix_book.hpp"

#include <algorithm>

#include "classify/phrase.hpp"
#include "util/ascii.hpp"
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
    for (const auto& verb : table.strings("verbs")) verbs_[kind].push_back(verb.value);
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
        (hit.tag & change_bit) != 0 ||
        (!sentence.is_pasted && has_verb(kind, folded.substr(begin, end - begin)));
    (is_change ? mentions.changes : mentions.hints) |= bit;
  }
  mentions.hints &= ~mentions.changes;
  return mentions;
}

bool FixBook::has_verb(FixKind kind, std::string_view words) const {
  return std::any_of(verbs_[kind].begin(), verbs_[kind].end(), [&](const std::string& verb) {
    for (std::size_t at = 0; (at = words.find(verb, at)) != std::string_view::npos; ++at) {
      if (at == 0 || !is_alnum(words[at - 1])) return true;
    }
    return false;
  });
}

}  // namespace cuda_err::classify
