#pragma once

#include <cstddef>
#include <string_view>

namespace cuda_err::text {

/// The length of the escape sequence at the start of `text`, whose first byte is ESC.
std::size_t escape_sequence_length(std::string_view text);

/// The length of the `[rank1]:` prefix, or of the colour code that lost its ESC in pasting, at the
/// start of `text`, whose first byte is `[`; 0 if it is neither.
std::size_t bracket_noise_length(std::string_view text);

}  // namespace cuda_err::text
