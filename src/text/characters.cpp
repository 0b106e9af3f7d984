#include "text/characters.hpp"

#include <array>
#include <charconv>
#include <cstdint>
#include <utility>

namespace cuda_err::text {
namespace {

// What Discourse and the scrapers' HTML libraries write besides &gt; and &lt;, commonest first.
constexpr auto named_entities = std::to_array<std::pair<std::string_view, char32_t>>({
    {"amp", U'&'},    {"quot", U'"'},   {"nbsp", U' '},     {"apos", U'\''}, {"hellip", U'…'},
    {"rsquo", U'’'},  {"lsquo", U'‘'},  {"rdquo", U'”'},    {"ldquo", U'“'}, {"ndash", U'–'},
    {"mdash", U'—'},  {"laquo", U'«'},  {"raquo", U'»'},    {"rarr", U'→'},  {"larr", U'←'},
    {"times", U'×'},  {"plusmn", U'±'}, {"copy", U'©'},     {"reg", U'®'},   {"trade", U'™'},
    {"deg", U'°'},    {"middot", U'·'}, {"bull", U'•'},     {"ensp", U' '},  {"emsp", U' '},
    {"thinsp", U' '}, {"le", U'≤'},     {"ge", U'≥'},       {"ne", U'≠'},    {"micro", U'µ'},
    {"grave", U'`'},  {"lowbar", U'_'}, {"shy", U'\u00AD'},
});

std::optional<char32_t> parse_number(std::string_view digits) {
  const bool is_hex = digits.starts_with('x') || digits.starts_with('X');
  if (is_hex) digits.remove_prefix(1);
  std::uint32_t value = 0;
  const char* end = digits.data() + digits.size();
  const auto parsed = std::from_chars(digits.data(), end, value, is_hex ? 16 : 10);
  if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;
  return value;
}

}  // namespace

std::optional<Entity> parse_entity(std::string_view html) {
  if (html.starts_with("&gt;")) return Entity{'>', 4};
  if (html.starts_with("&lt;")) return Entity{'<', 4};
  constexpr std::size_t longest = 12;
  const std::size_t end = html.substr(0, longest).find(';');
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view name = html.substr(1, end - 1);
  if (name.starts_with('#')) {
    const auto character = parse_number(name.substr(1));
    return character ? std::optional(Entity{*character, end + 1}) : std::nullopt;
  }
  for (const auto& [known, character] : named_entities) {
    if (name == known) return Entity{character, end + 1};
  }
  return std::nullopt;
}

std::optional<std::string_view> as_typed(char32_t character) {
  switch (character) {
    case U'‘':
    case U'’':
    case U'‚':
    case U'‹':
    case U'›': return "'";
    case U'“':
    case U'”':
    case U'„':
    case U'«':
    case U'»': return "\"";
    case U'…': return "...";
    case U'–': return "--";
    case U'—': return "---";
    case U'‐':
    case U'‑':
    case U'−': return "-";
    case U'→': return "->";
    case U'←': return "<-";
    case U'±': return "+-";
    case U'\u0085':
    case U'\u2028':
    case U'\u2029': return "\n";
    case U'\u00A0':
    case U'\u202F':
    case U'\u3000': return " ";
    case U'\u00AD':
    case U'\u241B':  // the picture of ESC, pasted from a terminal
    case U'\uFEFF': return "";
    default: break;
  }
  if (character >= 0x2000 && character <= 0x200A) return " ";
  const bool is_invisible = character < 0xA0 || character == 0x200B || character == 0x200E ||
                            character == 0x200F || (character >= 0x202A && character <= 0x202E) ||
                            (character >= 0x2060 && character <= 0x2069);
  return is_invisible ? std::optional<std::string_view>("") : std::nullopt;
}

}  // namespace cuda_err::text
