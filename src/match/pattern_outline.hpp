#pragma once

// Reads a regular expression for what the prefilter needs. Each part of a pattern either matches a
// few known strings, or is only known to hold one of some literals, or is unknown. A sequence joins
// its neighbouring known strings and keeps the rarest run; an alternation needs literals from all
// its branches. Whatever is not understood counts as unknown, which is always safe.

#include <cstddef>
#include <string_view>
#include <vector>

#include "match/word_gate.hpp"

namespace cuda_err::match {

/// Longer matches are not promised to be found.
constexpr std::size_t longest_match = 400;

struct PatternOutline {
  /// Every match in a Document holds one of these; empty if there are no such literals.
  std::vector<Literal> literals;
  std::vector<WordGate> gates;
  /// The most bytes that a match has before its literal, and after it; up to longest_match.
  std::size_t before = 0;
  std::size_t after = 0;
};

/// Requires a pattern that Regex accepts.
PatternOutline outline_pattern(std::string_view pattern);

}  // namespace cuda_err::match
