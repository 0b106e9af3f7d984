#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "text/range.hpp"

namespace re2 {
class RE2;
}

namespace cuda_err::match {

/// An RE2 pattern as rule files mean it: case is ignored, a space also matches a line break, and
/// `^` and `$` match at line ends. It is compiled at its first use. Threads may share it.
class Regex {
 public:
  /// `pattern` must outlive the object.
  explicit Regex(std::string_view pattern);
  ~Regex();

  /// Why RE2 refuses the pattern; empty if it does not.
  std::string error() const;

  /// The searches stay within `window`, but `\b`, `^` and `$` see the text around it.
  bool is_in(std::string_view text, text::Range window) const;
  std::optional<text::Range> find(std::string_view text, text::Range window) const;
  std::optional<text::Range> match_at_start(std::string_view text, text::Range window) const;
  /// Searches `text` with nothing around it, so that `\A` and `\z` match at its ends.
  bool is_in(std::string_view text) const;

  /// Of the groups written `(?P<name>...)`.
  std::vector<std::string> group_names() const;
  /// The name and text of each such group that takes part in the first match.
  std::vector<std::pair<std::string, std::string_view>> capture(std::string_view text) const;

 private:
  const re2::RE2& compiled() const;

  std::string_view pattern_;
  mutable std::once_flag once_;
  mutable std::unique_ptr<const re2::RE2> compiled_;
};

/// A Regex that keeps its pattern, and can be moved.
class OwnedRegex {
 public:
  explicit OwnedRegex(std::string pattern) : parts_(std::make_unique<Parts>(std::move(pattern))) {}

  const Regex& operator*() const { return parts_->regex; }
  const Regex* operator->() const { return &parts_->regex; }

 private:
  struct Parts {
    explicit Parts(std::string text) : pattern(std::move(text)), regex(pattern) {}

    std::string pattern;
    Regex regex;
  };
  std::unique_ptr<Parts> parts_;
};

/// The length of the character class, such as `[^]a[:digit:]]`, that `pattern` starts with.
std::size_t class_length(std::string_view pattern);

/// True if the pattern speaks of characters beyond ASCII. Others are matched byte by byte, which
/// compiles several times faster.
bool needs_unicode(std::string_view pattern);

}  // namespace cuda_err::match
