#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace cuda_err::text {

struct Entity {
  char32_t character = 0;
  std::size_t length = 0;
};

/// The HTML entity at the start of `html`, whose first byte is `&`.
std::optional<Entity> parse_entity(std::string_view html);

/// What was typed where Discourse's typographer, or a word processor, shows `character`. Empty text
/// for an invisible character; nothing for one that stands for itself.
std::optional<std::string_view> as_typed(char32_t character);

}  // namespace cuda_err::text
