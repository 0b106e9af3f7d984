#include "util/utf16.hpp"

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
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    if (!first_byte_) {
      first_byte_ = byte;
      continue;
    }
    decode_unit(big_endian_ ? *first_byte_ << 8 | byte : byte << 8 | *first_byte_, utf8);
    first_byte_.reset();
  }
}

void Utf16Decoder::decode_unit(char32_t unit, std::string& utf8) {
  if (std::exchange(at_start_, false) && unit == 0xFEFF) return;
  if (const char32_t high = std::exchange(high_surrogate_, 0); high != 0) {
    if ((unit & 0xFC00) == 0xDC00) {
      append_character(utf8, 0x10000 + ((high & 0x3FF) << 10) + (unit & 0x3FF));
      return;
    }
    append_character(utf8, replacement_character);
  }
  if ((unit & 0xFC00) == 0xD800) {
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
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return std::string(content.substr(content.starts_with(mark) ? mark.size() : 0));
}

}  // namespace cuda_err
