#include "cli/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "util/ascii.hpp"
#include "util/utf8.hpp"

namespace cuda_err::cli {
namespace {

/// Longer lines are hard to read, however wide the window.
constexpr std::size_t widest_prose = 100;

}  // namespace

std::string styled(std::string_view text, Style style, const Screen& screen) {
  if (!screen.colour) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), text);
}

std::string wrapped(std::string_view text, std::size_t indent, const Screen& screen) {
  const std::size_t width = std::min(screen.width, widest_prose);
  std::string lines;
  std::size_t column = indent;
  for (const std::string_view word : split(text, ' ')) {
    if (word.empty()) continue;
    const std::size_t length = count_characters(word);
    if (column > indent && column + 1 + length > width) {
      lines.append("\n").append(indent, ' ');
      column = indent;
    } else if (column > indent) {
      lines += ' ';
      ++column;
    }
    lines += word;
    column += length;
  }
  return lines + '\n';
}

}  // namespace cuda_err::cli
