#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cuda_err {

constexpr bool is_high_surrogate(char32_t unit) { return (unit & 0xFC00) == 0xD800; }
constexpr bool is_low_surrogate(char32_t unit) { return (unit & 0xFC00) == 0xDC00; }

/// Turns UTF-16, as PowerShell and Notepad write it, into UTF-8 piece by piece. A piece may end
/// anywhere. The byte order mark is dropped, and a lone surrogate becomes U+FFFD.
class Utf16Decoder {
 public:
  /// A decoder if the file that begins with `start` has a UTF-16 byte order mark, or begins with
  /// an ASCII character in UTF-16.
  static std::optional<Utf16Decoder> detect(std::string_view start);

  void decode(std::string_view bytes, std::string& utf8);
  /// False if the bytes so far end inside a character.
  bool at_character_end() const { return !first_byte_ && high_surrogate_ == 0; }

 private:
  explicit Utf16Decoder(bool big_endian) : big_endian_(big_endian) {}
  /// Removes from `bytes` the ASCII characters that it starts with, or most of them.
  void decode_ascii(std::string_view& bytes, std::string& utf8) const;
  void decode_byte(unsigned char byte, std::string& utf8);
  void decode_unit(char32_t unit, std::string& utf8);

  bool big_endian_;
  bool at_start_ = true;
  std::optional<unsigned char> first_byte_;
  char32_t high_surrogate_ = 0;
};

/// A whole text file as UTF-8 without a byte order mark, whether it was saved so or as UTF-16.
std::string decode_text_file(std::string_view content);

}  // namespace cuda_err
