#pragma once

// Prose for a terminal.

#include <cstddef>
#include <string>
#include <string_view>

#include "cli/console.hpp"

namespace cuda_err::cli {

/// Longer lines are hard to read, however wide the window.
constexpr std::size_t widest_prose = 100;

enum class Style { bold = 1, dim = 2, red = 31, yellow = 33, cyan = 36 };

/// `text` as it is, on a screen without colour.
std::string styled(std::string_view text, Style style, const Screen& screen);

/// Breaks `text` between words, to end each line within the screen. The caller has written
/// `indent` columns of the first line; the others are indented by as many. Ends with a line break.
/// Control characters do not get through.
std::string wrapped(std::string_view text, std::size_t indent, const Screen& screen);

}  // namespace cuda_err::cli
