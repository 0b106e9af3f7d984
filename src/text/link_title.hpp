#pragma once

#include <string_view>

namespace cuda_err::text {

/// True if a link's text is the title of its target, as when a pasted address turns into a link.
/// The sign is that the address spells out the same words. A title is not the author's own text.
bool is_link_title(std::string_view text, std::string_view address);

}  // namespace cuda_err::text
