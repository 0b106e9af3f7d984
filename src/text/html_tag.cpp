#include "text/html_tag.hpp"

#include <algorithm>

#include "util/ascii.hpp"

namespace cuda_err::text {
namespace {

constexpr std::size_t longest_name = 10;

// Six bits a character, so that a name can be a case label.
constexpr std::uint64_t add_to_key(std::uint64_t key, char c) {
  return key << 6 | (is_digit(c) ? c - '0' + 27 : to_lower(c) - 'a' + 1);
}

constexpr std::uint64_t operator""_key(const char* name, std::size_t size) {
  std::uint64_t key = 0;
  for (const char c : std::string_view(name, size)) key = add_to_key(key, c);
  return key;
}

Element element_of(std::uint64_t key) {
  switch (key) {
    // clang-format off
    case "p"_key: case "br"_key: case "hr"_key: case "li"_key: case "ol"_key: case "ul"_key:
    case "h1"_key: case "h2"_key: case "h3"_key: case "h4"_key: case "h5"_key: case "h6"_key:
    case "dl"_key: case "dt"_key: case "dd"_key: case "tr"_key: case "table"_key:
    case "thead"_key: case "tbody"_key: case "details"_key: case "summary"_key:
    case "article"_key: case "header"_key: case "section"_key: case "figure"_key:
    case "figcaption"_key: case "html"_key: case "body"_key: case "center"_key:
      return Element::block;
    case "b"_key: case "i"_key: case "u"_key: case "s"_key: case "em"_key: case "strong"_key:
    case "del"_key: case "ins"_key: case "strike"_key: case "sub"_key: case "sup"_key:
    case "kbd"_key: case "big"_key: case "small"_key: case "mark"_key: case "abbr"_key:
    case "font"_key: case "ruby"_key: case "rt"_key: case "rp"_key: case "wbr"_key:
    case "picture"_key: case "source"_key: case "use"_key: case "path"_key: case "tt"_key:
      return Element::formatting;
    case "svg"_key: case "script"_key: case "style"_key: case "iframe"_key: case "video"_key:
    case "audio"_key:
      return Element::unseen;
    case "td"_key: case "th"_key: return Element::cell;
    // clang-format on
    case "a"_key: return Element::a;
    case "aside"_key: return Element::aside;
    case "blockquote"_key: return Element::blockquote;
    case "code"_key: return Element::code;
    case "div"_key: return Element::div;
    case "img"_key: return Element::img;
    case "pre"_key: return Element::pre;
    case "span"_key: return Element::span;
    default: return Element::none;
  }
}

// The position of the first `<` or `>` outside a quoted value, or the size of `html`.
std::size_t find_tag_end(std::string_view html, std::size_t at) {
  for (; at < html.size() && html[at] != '>' && html[at] != '<'; ++at) {
    if ((html[at] == '"' || html[at] == '\'') && html[at - 1] == '=') {
      if (const std::size_t close = html.find(html[at], at + 1); close != std::string_view::npos)
        at = close;
    }
  }
  return at;
}

}  // namespace

std::string_view Tag::attribute(std::string_view name) const {
  for (std::string_view rest = attributes; !(rest = trim(rest)).empty();) {
    std::size_t end = 0;
    while (end < rest.size() && rest[end] != '=' && !is_space(rest[end])) ++end;
    const std::string_view key = rest.substr(0, end);
    rest.remove_prefix(end);
    if (!rest.starts_with('=')) continue;
    const bool is_quoted = rest.starts_with("=\"") || rest.starts_with("='");
    const char terminator = is_quoted ? rest[1] : ' ';
    rest.remove_prefix(is_quoted ? 2 : 1);
    const std::string_view value = rest.substr(0, rest.find(terminator));
    if (key == name) return value;
    rest.remove_prefix(std::min(value.size() + 1, rest.size()));
  }
  return {};
}

bool Tag::has_class(std::string_view name) const {
  for (std::string_view classes = attribute("class"); !classes.empty();) {
    const std::string_view first = classes.substr(0, classes.find(' '));
    if (first == name) return true;
    classes.remove_prefix(std::min(first.size() + 1, classes.size()));
  }
  return false;
}

Tag take_tag(std::string_view& html) {
  if (html.starts_with("<!--")) {
    const std::size_t end = html.find("-->");
    html.remove_prefix(end == std::string_view::npos ? html.size() : end + 3);
    return {end == std::string_view::npos ? Element::none : Element::formatting};
  }
  const bool closes = html.starts_with("</");
  const std::size_t name_begin = closes ? 2 : 1;
  const std::size_t name_limit = std::min(html.size(), name_begin + longest_name);
  std::size_t name_end = name_begin;
  std::uint64_t key = 0;
  while (name_end < name_limit && is_alnum(html[name_end])) key = add_to_key(key, html[name_end++]);
  const char next = name_end < html.size() ? html[name_end] : '<';
  const Element element = element_of(key);
  if (element == Element::none || !(next == '>' || next == '/' || is_space(next))) {
    html.remove_prefix(1);
    return {};
  }
  const std::size_t end = find_tag_end(html, name_end);
  if (end == html.size() || html[end] == '<') {
    html.remove_prefix(end);
    return {};
  }
  const Tag tag{element, closes, html.substr(name_end, end - name_end)};
  html.remove_prefix(end + 1);
  return tag;
}

}  // namespace cuda_err::text
