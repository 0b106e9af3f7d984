#include "report/window_change.hpp"

#include <memory>

namespace cuda_err::report {

void add_window_change(Table& table, std::vector<WindowCounts> counts, const Selection& selection) {
  if (!selection.previous_topics) return;
  const auto rows = std::make_shared<std::vector<WindowCounts>>(std::move(counts));
  const auto all = static_cast<double>(selection.topics.size());
  const auto all_before = static_cast<double>(selection.previous_topics->size());

  table.add_column({"previous_topics", Type::integer,
                    "With `--since`: the topics in the window of the same length just before.", 3},
                   [rows](std::size_t row) { return Cell((*rows)[row].previous_topics); });
  table.add_column(
      {"share_change", Type::number,
       "With `--since`: the row's share of all the topics that pass the filters, less its share in "
       "the window before. Empty if that window has no topic.",
       3},
      [rows, all, all_before](std::size_t index) {
        const WindowCounts& row = (*rows)[index];
        if (!row.previous_topics || all_before == 0) return Cell();
        return share(static_cast<double>(row.topics) / all -
                     static_cast<double>(*row.previous_topics) / all_before);
      });
  if (selection.previous_window_is_cut && table.row_count() > 0)
    table.add_note("The previous window starts before the dump's oldest topic.");
}

}  // namespace cuda_err::report
