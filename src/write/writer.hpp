#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "report/table.hpp"

namespace cuda_err::write {

enum class Format : std::uint8_t { table, csv, tsv, json, jsonl, markdown, xlsx, html };
inline constexpr auto format_names = std::to_array<std::string_view>(
    {"table", "csv", "tsv", "json", "jsonl", "markdown", "xlsx", "html"});

/// Such as `md`.
std::string_view extension_of(Format format);
/// The format that the extension of `path` stands for, if any.
std::optional<Format> format_of_path(std::string_view path);

/// Where the bytes go, and what they meet there.
struct Target {
  /// Called in order, on the caller's thread.
  std::function<void(std::string_view)> write;
  /// Told what the format could not hold.
  std::function<void(const std::string&)> warn;
  /// Of the window; empty for no limit.
  std::optional<std::size_t> width;
  bool is_terminal = false;
  bool colour = false;
  bool bom = false;
  unsigned threads = 1;
};

void write_table(const report::Table& table, Format format, const Target& target);

}  // namespace cuda_err::write
