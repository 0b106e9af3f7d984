#include "write/delimited.hpp"

#include "util/ascii.hpp"
#include "write/display_text.hpp"
#include "write/rows.hpp"

namespace cuda_err::write {
namespace {

/// Some spreadsheets trim a cell before they look for a formula.
bool could_run_as_formula(std::string_view text) {
  if (text.starts_with('\t') || text.starts_with('\r')) return true;
  return trim(text).substr(0, 1).find_first_of("=+-@") == 0;
}

/// A quick test that nearly all text passes. It has no early exit, so that it is vectorised.
bool needs_no_care(std::string_view text, char separator) {
  unsigned char found = 0;
  for (const char c : text)
    found |= static_cast<int>(static_cast<unsigned char>(c) < ' ') | static_cast<int>(c == '"') |
             static_cast<int>(c == separator);
  return found == 0;
}

void append_field(std::string& out, std::string_view text, char separator) {
  const std::string_view guard = could_run_as_formula(text) ? "'" : "";
  if (needs_no_care(text, separator)) {
    out += guard;
    out += text;
    return;
  }
  const bool is_tsv = separator == '\t';
  const bool quoted = std::any_of(text.begin(), text.end(), [&](char c) {
    return c == '"' || (!is_tsv && (c == separator || c == '\n' || c == '\r'));
  });
  if (quoted) out += '"';
  out += guard;
  for (const char c : text) {
    if (c == '"')
      out += "\"\"";
    else if (c == '\0')  // R and pandas end the text there.
      out += "\uFFFD";
    else
      out += is_tsv && is_space(c) ? ' ' : c;
  }
  if (quoted) out += '"';
}

void append_cell(std::string& out, const report::Cell& cell, char separator, bool is_terminal) {
  const auto* text = cell.as<std::string>();
  if (text == nullptr && cell.as<report::List>() == nullptr)
    append_text(out, cell);
  else if (is_terminal)
    append_field(out, printable(to_text(cell)), separator);
  else if (text != nullptr)
    append_field(out, *text, separator);
  else
    append_field(out, to_text(cell), separator);
}

}  // namespace

void write_delimited(const report::Table& table, char separator, const Target& target) {
  std::string header = target.bom ? "\uFEFF" : "";
  for (const report::Column& column : table.columns()) header.append(column.name) += separator;
  header.back() = '\n';
  target.write(header);

  write_rows(table.row_count(), target, [&](std::size_t row, std::string& out) {
    const std::size_t start = out.size();
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
      if (column > 0) out += separator;
      append_cell(out, table.cell(row, column), separator, target.is_terminal);
    }
    // Readers skip a blank line.
    if (out.size() == start) out += "\"\"";
    out += '\n';
  });
}

}  // namespace cuda_err::write
