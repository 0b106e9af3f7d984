#include "match/pattern_outline.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "match/literal_choice.hpp"
#include "match/regex.hpp"
#include "util/ascii.hpp"
#include "util/contains.hpp"
#include "util/utf8.hpp"

namespace cuda_err::match {
namespace {

using Strings = std::vector<std::string>;
constexpr std::size_t most_strings = 32;

struct Part {
  Strings exact;  ///< all that the part can match, folded; empty if that is not known
  std::optional<LiteralChoice> required;
  std::size_t longest = 0;
  std::vector<WordGate> gates;
};

struct Repeat {
  std::size_t least = 1;
  std::size_t most = 1;
};

Part exactly(char c) { return {.exact = {std::string(1, c)}, .longest = 1}; }
Part boundary() { return {.exact = {std::string(1, boundary_mark)}}; }

void keep_cheaper(std::optional<LiteralChoice>& best, std::optional<LiteralChoice> other) {
  if (other && (!best || other->cost < best->cost)) best = std::move(other);
}

std::size_t longest_of(std::span<const Part> parts) {
  std::size_t bytes = 0;
  for (const Part& part : parts) bytes += part.longest;
  return bytes;
}

std::optional<LiteralChoice> surrounded(std::optional<LiteralChoice> choice, std::size_t before,
                                        std::size_t after) {
  if (choice) {
    choice->before = std::min(choice->before + before, longest_match);
    choice->after = std::min(choice->after + after, longest_match);
  }
  return choice;
}

/// Empty if either is, or if there would be too many.
Strings product(const Strings& heads, const Strings& tails) {
  Strings all;
  if (heads.size() * tails.size() > most_strings) return all;
  for (const std::string& head : heads) {
    for (const std::string& tail : tails) all.push_back(head + tail);
  }
  return all;
}

/// Single strings are joined at once, which keeps a sequence short.
void append(std::vector<Part>& parts, Part part) {
  if (part.exact.size() == 1 && !parts.empty() && parts.back().exact.size() == 1) {
    parts.back().exact.front() += part.exact.front();
    parts.back().longest += part.longest;
    parts.back().required = surrounded(std::move(parts.back().required), 0, part.longest);
  } else {
    parts.push_back(std::move(part));
  }
}

void add_gates(std::vector<WordGate>& gates, const std::vector<WordGate>& more) {
  for (const WordGate& gate : more) {
    if (!contains(gates, gate)) gates.push_back(gate);
  }
}

Part in_sequence(std::span<const Part> parts) {
  Part whole{.exact = {""}, .longest = longest_of(parts)};
  for (std::size_t first = 0, before = 0; first < parts.size(); before += parts[first++].longest) {
    std::size_t after = whole.longest - before;
    whole.exact = product(whole.exact, parts[first].exact);
    keep_cheaper(whole.required,
                 surrounded(parts[first].required, before, after - parts[first].longest));
    add_gates(whole.gates, parts[first].gates);
    Strings run{""};
    for (std::size_t last = first; last < parts.size() && !run.empty(); ++last) {
      run = product(run, parts[last].exact);
      std::optional<LiteralChoice> choice = literals_for(run);
      if (choice) add_gates(whole.gates, gates_for(choice->literals));
      after -= parts[last].longest;
      keep_cheaper(whole.required, surrounded(std::move(choice), before, after));
    }
  }
  return whole;
}

Part either(Part a, const Part& b) {
  a.longest = std::max(a.longest, b.longest);
  if (a.exact.empty() || b.exact.empty() || a.exact.size() + b.exact.size() > most_strings) {
    a.exact.clear();
  } else {
    a.exact.insert(a.exact.end(), b.exact.begin(), b.exact.end());
  }
  if (a.required && b.required) {
    std::ranges::copy(b.required->literals, std::back_inserter(a.required->literals));
    a.required->cost += b.required->cost;
    a.required->before = std::max(a.required->before, b.required->before);
    a.required->after = std::max(a.required->after, b.required->after);
  } else {
    a.required.reset();
  }
  a.gates = a.required ? gates_for(a.required->literals) : std::vector<WordGate>();
  return a;
}

Part repeated(Part part, Repeat repeat) {
  // A document has no runs of white space, so more than one space is one.
  const bool is_single = repeat.most == 1 || part.exact == Strings{" "};
  if (!is_single) part.exact.clear();
  if (repeat.least == 0) {
    part.required.reset();
    part.gates.clear();
    if (!part.exact.empty()) part.exact.emplace_back();
  }
  // The first round holds a literal already.
  part.required = surrounded(std::move(part.required), 0, part.longest * (repeat.most - 1));
  part.longest = std::min(part.longest * repeat.most, longest_match);
  return part;
}

class PatternParser {
 public:
  explicit PatternParser(std::string_view pattern)
      : rest_(pattern), character_bytes_(needs_unicode(pattern) ? 4 : 1) {}

  Part alternation() {
    Part part = sequence();
    while (take("|")) part = either(std::move(part), sequence());
    return part;
  }

 private:
  bool take(std::string_view prefix) {
    const bool found = rest_.starts_with(prefix);
    if (found) rest_.remove_prefix(prefix.size());
    return found;
  }

  Part unknown() const { return {.longest = character_bytes_}; }

  Part sequence() {
    std::vector<Part> parts;
    while (!rest_.empty() && rest_.front() != '|' && rest_.front() != ')') {
      const bool is_punctuation = rest_.starts_with("\\W");
      Part part = atom();
      const std::optional<Repeat> times = repeat();
      if (times) part = repeated(std::move(part), *times);
      const bool parts_words = is_punctuation && (!times || times->least > 0);
      if (parts_words) append(parts, boundary());
      append(parts, std::move(part));
      if (parts_words) append(parts, boundary());
    }
    return in_sequence(parts);
  }

  Part atom() {
    if (take("(")) return group();
    if (take("\\")) return escape();
    if (take("^") || take("$")) return boundary();
    if (take(".")) return unknown();
    if (rest_.front() == '[') return character_class();
    const char32_t character = take_character(rest_);
    return character < 0x80 ? exactly(to_lower(static_cast<char>(character))) : unknown();
  }

  Part group() {
    if (take("?P<") || take("?<")) {
      rest_.remove_prefix(rest_.find('>') + 1);
    } else if (take("?")) {
      const std::size_t end = rest_.find_first_of(":)");
      const bool only_sets_flags = rest_[end] == ')';
      rest_.remove_prefix(end + 1);
      if (only_sets_flags) return {.exact = {""}};
    }
    Part part = alternation();
    take(")");
    return part;
  }

  Part escape() {
    const char c = rest_.front();
    rest_.remove_prefix(1);
    if (c == 'b' || c == 'A' || c == 'z') return boundary();
    if (c == 's' || c == 'n') return exactly(' ');
    return is_alnum(c) ? unknown() : exactly(c);
  }

  /// Only a short list of plain characters is spelt out.
  Part character_class() {
    const std::string_view members = rest_.substr(1, class_length(rest_) - 2);
    rest_.remove_prefix(members.size() + 2);
    const bool has_range =
        members.size() > 2 && contains(members.substr(1, members.size() - 2), "-");
    if (has_range || members.size() > 4 || needs_unicode(members) ||
        members.find_first_of("^\\[") != std::string_view::npos) {
      return unknown();
    }
    Part part{.longest = 1};
    for (const char c : members) part.exact.emplace_back(1, to_lower(c));
    return part;
  }

  std::optional<Repeat> repeat() {
    std::optional<Repeat> times;
    if (take("?")) {
      times = {0, 1};
    } else if (take("*")) {
      times = {0, longest_match};
    } else if (take("+")) {
      times = {1, longest_match};
    } else if (rest_.size() > 1 && rest_[0] == '{' && is_digit(rest_[1])) {
      times = counted_repeat();
    }
    if (times) take("?");
    return times;
  }

  /// Braces that hold no count are plain text.
  std::optional<Repeat> counted_repeat() {
    const std::string_view start = rest_;
    take("{");
    Repeat times;
    times.least = number(0);
    times.most = take(",") ? number(longest_match) : times.least;
    if (take("}")) return times;
    rest_ = start;
    return std::nullopt;
  }

  std::size_t number(std::size_t if_absent) {
    const char* end = std::from_chars(rest_.data(), rest_.data() + rest_.size(), if_absent).ptr;
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return if_absent;
  }

  std::string_view rest_;
  std::size_t character_bytes_;
};

/// A gate that holds all of a narrower one tests nothing more. Each gate is sorted.
std::vector<WordGate> without_implied(std::vector<WordGate> gates) {
  std::stable_sort(gates.begin(), gates.end(),
                   [](const WordGate& a, const WordGate& b) { return a.size() < b.size(); });
  std::vector<WordGate> kept;
  for (const WordGate& gate : gates) {
    const auto is_implied = [&](const WordGate& narrower) {
      return std::includes(gate.begin(), gate.end(), narrower.begin(), narrower.end());
    };
    if (std::none_of(kept.begin(), kept.end(), is_implied)) kept.push_back(gate);
  }
  return kept;
}

/// Escapes of several characters, counts with leading zeros and a repeat after bare flags are too
/// rare to be worth reading.
bool has_unread_syntax(std::string_view pattern) {
  static const Regex unread(R"((?-i)\\[QxpP0-7]|\(\?[imsU-]*\)[*+?{]|[{,]0\d)");
  return unread.is_in(pattern);
}

}  // namespace

PatternOutline outline_pattern(std::string_view pattern) {
  if (has_unread_syntax(pattern)) return {};
  Part whole = PatternParser(pattern).alternation();
  LiteralChoice choice = std::move(whole.required).value_or(LiteralChoice());
  return {std::move(choice.literals), without_implied(std::move(whole.gates)), choice.before,
          choice.after};
}

}  // namespace cuda_err::match
