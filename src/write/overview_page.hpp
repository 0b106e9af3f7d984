#pragma once

#include "report/selection.hpp"
#include "write/writer.hpp"

namespace cuda_err::write {

/// The HTML page of `analyze`: counts, charts and fixes for the selection, and then `table`.
void write_overview_page(const report::Selection& selection, const report::Table& table,
                         const Target& target);

}  // namespace cuda_err::write
