#include <gtest/gtest.h>

#include <array>

#include "support/scratch.hpp"
#include "util/ascii.hpp"
#include "util/hash.hpp"
#include "util/names.hpp"
#include "util/utf16.hpp"
#include "util/utf8.hpp"

namespace cuda_err {
namespace {

using namespace std::string_view_literals;

TEST(Utf8, CountsAndCutsWholeCharacters) {
  EXPECT_EQ(count_characters("naïve 显存 🔥 and more"), 19);
  EXPECT_EQ(prefix_within("a显存", 3), "a");
  EXPECT_EQ(prefix_within("a显存", 4), "a显");
}

TEST(Utf8, ReplacesInvalidOverlongAndSurrogateBytes) {
  EXPECT_EQ(to_valid_utf8("é显🔥"), "é显🔥");
  EXPECT_EQ(to_valid_utf8("a\xE9z\xC0\x80\xED\xA0\x80\xF0\x9F"), "a�z�������");
}

TEST(Utf16, DecodesBothByteOrdersInAnyPieces) {
  for (const auto bytes : {"\xFF\xFEx\0\x3D\xD8\x25\xDD"sv, "\0x\xD8\x3D\xDD\x25"sv}) {
    auto decoder = Utf16Decoder::detect(bytes);
    ASSERT_TRUE(decoder);
    std::string text;
    for (const char& byte : bytes) decoder->decode({&byte, 1}, text);
    EXPECT_EQ(text, "x🔥");
    EXPECT_TRUE(decoder->at_character_end());
  }
  EXPECT_FALSE(Utf16Decoder::detect("[{"));
}

TEST(Utf16, FindsAWideCharacterAnywhereInLongAsciiText) {
  for (const bool big_endian : {false, true}) {
    for (std::size_t place = 1; place < 100; ++place) {
      std::u16string units(100, u'a');
      units.insert(place, u"é\u4100🔥");
      std::string bytes;
      for (const char16_t unit : units) {
        for (const int shift : {0, 8})
          bytes += static_cast<char>(unit >> (big_endian ? 8 - shift : shift));
      }
      EXPECT_EQ(decode_text_file(bytes), std::string(100, 'a').insert(place, "é\u4100🔥"));
    }
  }
}

TEST(Names, AnUnknownNameGetsTheClosestAndTheValidOnes) {
  constexpr std::array valid = {"kernel"sv, "memory"sv};
  EXPECT_EQ(find_name("family", "memory", valid), 1);
  EXPECT_EQ(test::error_of([&] { find_name("family", "kernal", valid); }),
            "unknown family 'kernal' (did you mean 'kernel'?); choose from: kernel, memory");
  EXPECT_EQ(closest_name("xyz", valid), "");
}

TEST(Ascii, SplitKeepsEmptyParts) {
  EXPECT_EQ(split("a,,b", ','), (std::vector{"a"sv, ""sv, "b"sv}));
}

TEST(Hash, UsernamesIgnoreCase) {
  EXPECT_EQ(hash_username("Asker"), hash_username("asker"));
  EXPECT_NE(hash_username("asker"), hash_username("helper"));
  EXPECT_EQ(hash_username(""), 0);
}

}  // namespace
}  // namespace cuda_err
