#include "util/utf16.hpp"

#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "util/utf8.hpp"

namespace cuda_err {

std::optional<Utf16Decoder> Utf16Decoder::detect(std::string_view start) {
  if (start.starts_with("\xFF\xFE")) return Utf16Decoder(false);
  if (start.starts_with("\xFE\xFF")) return Utf16Decoder(true);
  if (start.size() < 2) return std::nullopt;
  const auto is_ascii = [](char c) { return c >= '\t' && c <= '~'; };
  if (is_ascii(start[0]) && start[1] == 0) return Utf16Decoder(false);
  if (start[0] == 0 && is_ascii(start[1])) return Utf16Decoder(true);
  return std::nullopt;
}

void Utf16Decoder::decode(std::string_view bytes, std::string& utf8) {
  constexpr std::size_t bytes_between_tries = 64;
  while (!bytes.empty()) {
    // A character that is cut in two is finished first.
    const bool is_whole = !at_start_ && at_character_end();
    if (is_whole) decode_ascii(bytes, utf8);
    const std::string_view piece = bytes.substr(0, is_whole ? bytes_between_tries : 1);
    for (const char byte : piece) decode_byte(static_cast<unsigned char>(byte), utf8);
    bytes.remove_prefix(piece.size());
  }
}

void Utf16Decoder::decode_byte(unsigned char byte, std::string& utf8) {
  if (!first_byte_) {
    first_byte_ = byte;
    return;
  }
  decode_unit(big_endian_ ? *first_byte_ << 8 | byte : byte << 8 | *first_byte_, utf8);
  first_byte_.reset();
}

void Utf16Decoder::decode_ascii(std::string_view& bytes, std::string& utf8) const {
  // Loops of a fixed length and without an early exit, which compilers vectorise.
  std::array<std::uint16_t, 32> units{};
  std::array<char, units.size()> letters{};
  const int shift = big_endian_ ? 8 : 0;
  for (; bytes.size() >= sizeof units; bytes.remove_prefix(sizeof units)) {
    std::memcpy(units.data(), bytes.data(), sizeof units);
    std::uint16_t all_bits = 0;
    for (std::size_t i = 0; i < units.size(); ++i) {
      all_bits |= units[i];
      letters[i] = static_cast<char>(units[i] >> shift);
    }
    if ((all_bits & ~(0x7F << shift)) != 0) return;
    utf8.append(letters.data(), letters.size());
  }
}

void Utf16Decoder::decode_unit(char32_t unit, std::string& utf8) {
  if (std::exchange(at_start_, false) && unit == 0xFEFF) return;
  if (const char32_t high = std::exchange(high_surrogate_, 0); high != 0) {
    if (is_low_surrogate(unit)) {
      append_character(utf8, 0x10000 + ((high & 0x3FF) << 10) + (unit & 0x3FF));
      return;
    }
    append_character(utf8, replacement_character);
  }
  if (is_high_surrogate(unit)) {
    high_surrogate_ = unit;
  } else {
    append_character(utf8, unit);
  }
}

std::string decode_text_file(std::string_view content) {
  if (auto decoder = Utf16Decoder::detect(content)) {
    std::string utf8;
    decoder->decode(content, utf8);
    return utf8;
  }
  if (content.starts_with(byte_order_mark)) content.remove_prefix(byte_order_mark.size());
  return std::string(content);
}

}  // namespace cuda_err
