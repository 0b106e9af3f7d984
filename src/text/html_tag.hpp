#pragma once

#include <cstdint>
#include <string_view>

namespace cuda_err::text {

/// Elements grouped by what they mean for the text.
enum class Element : std::uint8_t {
  none,  ///< not a tag after all
  block,
  formatting,
  gap,  ///< parts words, as a table cell or a picture does
  a,
  aside,
  blockquote,
  code,
  div,
  pre,
  span,
  unseen,  ///< its content is not shown as text
};

struct Classes {
  std::string_view names;  ///< between spaces

  bool has(std::string_view name) const;
};

struct Tag {
  Element element = Element::none;
  bool closes = false;
  std::string_view attributes;

  /// Undecoded; empty if absent.
  std::string_view attribute(std::string_view name) const;
  Classes classes() const { return {attribute("class")}; }
};

/// Removes the tag or comment at the start of `html`, whose first byte is `<`. Discourse writes
/// only known elements, so anything else is text that lost its escaping: the result is then
/// Element::none, and what was removed, at least the `<`, is that text. No byte is read twice.
Tag take_tag(std::string_view& html);

}  // namespace cuda_err::text
