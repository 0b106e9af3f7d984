#pragma once

#include <string>
#include <vector>

#include "write/writer.hpp"

namespace cuda_err::test {

/// A table of these columns, with the cells given row by row.
inline report::Table table_of(const std::vector<report::Column>& columns,
                              const std::vector<std::vector<report::Cell>>& rows) {
  report::Table table("things", rows.size());
  for (std::size_t column = 0; column < columns.size(); ++column)
    table.add_column(columns[column], [=](std::size_t row) { return rows[row][column]; });
  return table;
}

/// Keeps all that a writer writes and warns of.
struct Written {
  write::Target target(write::Target settings = {}) {
    settings.write = [this](std::string_view more) { bytes += more; };
    settings.warn = [this](const std::string& warning) { warnings.push_back(warning); };
    return settings;
  }

  std::string bytes;
  std::vector<std::string> warnings;
};

}  // namespace cuda_err::test
