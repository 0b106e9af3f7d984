#pragma once

#include <cstdint>
#include <string_view>

#include "classify/error_facts.hpp"
#include "text/document.hpp"

namespace cuda_err::classify {

inline std::string_view slice(std::string_view text, Range range) {
  return text.substr(range.begin, range.size());
}

/// `range` with up to so many more bytes of `text` on each side.
Range widen(Range range, std::uint32_t before, std::uint32_t after, std::string_view text);

/// `range` with the rest of its lines, up to `reach` bytes on each side.
Range line_around(Range range, std::string_view text, std::uint32_t reach = 240);

/// False if the words are source code that raises or handles the error, or if the writer denies or
/// only imagines it.
bool is_reported(const text::Document& document, Range range, Strength strength);

}  // namespace cuda_err::classify
