#include "util/toml_table.hpp"

#include <gtest/gtest.h>

#include "support/scratch.hpp"

namespace cuda_err {
namespace {

using test::error_of;

TEST(TomlTable, ReadsAFileSavedWithAByteOrderMarkAndCrlf) {
  const auto table = TomlTable::parse("\xEF\xBB\xBFversion = 1\r\nwords = [\r\n'a']\r\n", "f.toml");
  EXPECT_NO_THROW(table.check_version(1));
  EXPECT_EQ(table.strings("words").at(0).line, 3);
}

TEST(TomlTable, FaultsNameTheFileTheLineAndTheTable) {
  const auto file = TomlTable::parse("version = 2\n[[rule]]\nid = 3\nroll = ''\n", "f.toml");
  const auto rule = file.tables("rule").at(0).named("rule 1");
  EXPECT_EQ(error_of([&] { file.check_version(1); }),
            "f.toml:1: format version 2 needs a newer cuda-err; this one reads up to version 1");
  EXPECT_EQ(error_of([&] { rule.string("id"); }), "f.toml:3: rule 1: 'id' must be a string");
  EXPECT_EQ(error_of([&] { rule.number("size"); }), "f.toml:2: rule 1: 'size' is missing");
  EXPECT_EQ(error_of([&] {
              rule.allow_only({"id", "role"});
            }),
            "f.toml:4: rule 1: unknown key 'roll' (did you mean 'role'?); choose from: id, role");
}

}  // namespace
}  // namespace cuda_err
