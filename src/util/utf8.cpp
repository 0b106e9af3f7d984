#include "util/utf8.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace cuda_err {
namespace {

constexpr bool is_scalar_value(char32_t c) { return c <= 0x10FFFF && (c < 0xD800 || c > 0xDFFF); }

}  // namespace

char32_t take_character(std::string_view& text) {
  constexpr std::array<char32_t, 5> smallest = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  text.remove_prefix(1);
  if (length == 0) return lead;
  if (length == 1 || length > 4 || text.size() < length - 1) return replacement_character;
  char32_t character = lead & (0x7FU >> length);
  for (const char byte : text.substr(0, length - 1)) {
    if (!is_continuation_byte(byte)) return replacement_character;
    character = character << 6 | (byte & 0x3F);
  }
  if (character < smallest[length] || !is_scalar_value(character)) return replacement_character;
  text.remove_prefix(length - 1);
  return character;
}

void append_character(std::string& text, char32_t character) {
  if (!is_scalar_value(character)) character = replacement_character;
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  const int more = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xFF80U >> more) | (character >> (6 * more)));
  for (int shift = 6 * (more - 1); shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80 | ((character >> shift) & 0x3F));
  }
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = text.size();
  // Eight bytes at a time, since nearly all of them are ASCII.
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    const std::uint64_t continuations = word & ~(word << 1) & 0x8080808080808080;
    if (continuations != 0) count -= std::popcount(continuations);
  }
  for (const char byte : text) count -= is_continuation_byte(byte) ? 1 : 0;
  return count;
}

std::string_view prefix_within(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return text;
  while (bytes > 0 && is_continuation_byte(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

std::string to_valid_utf8(std::string_view text) {
  std::string valid;
  valid.reserve(text.size());
  while (!text.empty()) append_character(valid, take_character(text));
  return valid;
}

}  // namespace cuda_err
