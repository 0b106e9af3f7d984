#pragma once

#include <optional>
#include <string>
#include <vector>

#include "match/literal.hpp"

namespace cuda_err::match {

/// Stands in an alternative for `\b`, `^` or `$`.
constexpr char boundary_mark = '\x01';

/// Literals of which every match of a pattern holds one.
struct LiteralChoice {
  std::vector<Literal> literals;
  /// A guess at how often they turn up in forum text; the lower the better.
  double cost = 0;
  /// The most bytes that a match has before its literal, and after it.
  std::size_t before = 0;
  std::size_t after = 0;
};

/// `alternatives` are in folded form. Gives nothing if the scanner cannot find one of them.
std::optional<LiteralChoice> literals_for(const std::vector<std::string>& alternatives);

}  // namespace cuda_err::match
