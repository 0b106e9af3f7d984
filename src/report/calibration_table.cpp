#include "report/calibration_table.hpp"

#include <algorithm>
#include <array>

namespace cuda_err::report {
namespace {

using resolve::Figure;

constexpr auto figure_fields = std::to_array<Field<Figure>>({
    {{"measure", Type::name, "What is judged.", 1},
     [](const Figure& figure) -> Cell { return figure.measure; }},
    {{"method", Type::name, "The scorer, its fitted form or a simple rule.", 2},
     [](const Figure& figure) -> Cell { return figure.method; }},
    {{"share", Type::number, "How often the method is right.", 3},
     [](const Figure& figure) { return share(figure.right / static_cast<double>(figure.topics)); }},
    {{"topics", Type::integer, "How many topics that is judged on.", 4},
     [](const Figure& figure) -> Cell { return figure.topics; }},
});

}  // namespace

Table calibration_table(std::vector<Figure> figures) {
  for (auto next = figures.begin(); next != figures.end();) {
    next = std::stable_partition(next, figures.end(), [measure = next->measure](const Figure& f) {
      return f.measure == measure;
    });
  }
  return make_table("calibration", figure_fields, std::move(figures));
}

}  // namespace cuda_err::report
