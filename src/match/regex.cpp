#include "match/regex.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "util/ascii.hpp"
#include "util/contains.hpp"

namespace cuda_err::match {
namespace {

/// The length of the escape, class or single byte that `pattern` starts with.
std::size_t pattern_token_length(std::string_view pattern) {
  if (pattern.starts_with("\\Q")) return std::min(pattern.find("\\E"), pattern.size() - 2) + 2;
  if (pattern.front() == '\\') return std::min<std::size_t>(2, pattern.size());
  return pattern.front() == '[' ? class_length(pattern) : 1;
}

std::string with_wrapping_spaces(std::string_view pattern) {
  std::string result;
  while (!pattern.empty()) {
    const std::string_view token = pattern.substr(0, pattern_token_length(pattern));
    pattern.remove_prefix(token.size());
    if (token == " " || token == "\\ ") {
      result += "\\s";
      continue;
    }
    for (const char c : token) {
      if (c == ' ' && token.front() == '[' && result.back() != '\\') result += "\\n";
      result += c;
    }
  }
  return result;
}

std::optional<text::Range> first_match(const RE2& regex, std::string_view text, text::Range window,
                                       RE2::Anchor anchor) {
  re2::StringPiece match;
  if (!regex.Match({text.data(), text.size()}, window.begin, window.end, anchor, &match, 1)) {
    return std::nullopt;
  }
  const auto begin = static_cast<std::uint32_t>(match.data() - text.data());
  return text::Range{begin, begin + static_cast<std::uint32_t>(match.size())};
}

}  // namespace

std::size_t class_length(std::string_view pattern) {
  std::size_t at = pattern.starts_with("[^") ? 2 : 1;
  if (pattern.substr(at).starts_with(']')) ++at;
  while (at < pattern.size() && pattern[at] != ']') {
    const std::size_t name_end =
        pattern.substr(at).starts_with("[:") ? pattern.find(":]", at + 2) : std::string_view::npos;
    if (name_end != std::string_view::npos) {
      at = name_end + 2;
    } else {
      at += pattern[at] == '\\' ? 2 : 1;
    }
  }
  return std::min(at + 1, pattern.size());
}

bool needs_unicode(std::string_view pattern) {
  return std::ranges::any_of(pattern, [](char c) { return (c & 0x80) != 0; }) ||
         contains(pattern, "\\p") || contains(pattern, "\\P") || contains(pattern, "\\x");
}

Regex::Regex(std::string_view pattern) : pattern_(pattern) {}
Regex::~Regex() = default;

const RE2& Regex::compiled() const {
  std::call_once(once_, [this] {
    RE2::Options options;
    options.set_log_errors(false);
    options.set_case_sensitive(false);
    options.set_never_capture(true);
    if (!needs_unicode(pattern_)) options.set_encoding(RE2::Options::EncodingLatin1);
    compiled_ = std::make_unique<const RE2>("(?m)" + with_wrapping_spaces(pattern_), options);
  });
  return *compiled_;
}

std::string Regex::error() const {
  // What follows the colon quotes the rewritten pattern, which its author would not recognise.
  const std::string& error = compiled().error();
  return contains(error, "(?m)") ? error.substr(0, error.find(": ")) : error;
}

bool Regex::is_in(std::string_view text, text::Range window) const {
  return compiled().Match({text.data(), text.size()}, window.begin, window.end, RE2::UNANCHORED,
                          nullptr, 0);
}

bool Regex::is_in(std::string_view text) const {
  return is_in(text, {0, static_cast<std::uint32_t>(text.size())});
}

std::optional<text::Range> Regex::find(std::string_view text, text::Range window) const {
  return first_match(compiled(), text, window, RE2::UNANCHORED);
}

std::optional<text::Range> Regex::match_at_start(std::string_view text, text::Range window) const {
  return first_match(compiled(), text, window, RE2::ANCHOR_START);
}

std::vector<std::string> Regex::group_names() const {
  std::vector<std::string> names;
  for (const auto& group : compiled().NamedCapturingGroups()) names.push_back(group.first);
  return names;
}

std::vector<std::pair<std::string, std::string_view>> Regex::capture(std::string_view text) const {
  const int count = 1 + compiled().NumberOfCapturingGroups();
  std::vector<re2::StringPiece> groups(static_cast<std::size_t>(count));
  std::vector<std::pair<std::string, std::string_view>> captured;
  if (!compiled().Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, groups.data(),
                        count)) {
    return captured;
  }
  for (const auto& [index, name] : compiled().CapturingGroupNames()) {
    const re2::StringPiece group = groups[static_cast<std::size_t>(index)];
    if (!group.empty()) captured.emplace_back(name, std::string_view(group.data(), group.size()));
  }
  return captured;
}

}  // namespace cuda_err::match
