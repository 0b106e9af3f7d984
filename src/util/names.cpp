#include "util/names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "util/ascii.hpp"
#include "util/error.hpp"

namespace cuda_err {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (to_lower(c) == to_lower(b[i - 1]) ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string_view closest_name(std::string_view name, std::span<const std::string_view> valid) {
  std::string_view closest;
  std::size_t limit = 2 + name.size() / 4;
  for (const std::string_view candidate : valid) {
    if (const std::size_t distance = edit_distance(name, candidate); distance < limit) {
      closest = candidate;
      limit = distance;
    }
  }
  return closest;
}

std::size_t find_name(std::string_view what, std::string_view name,
                      std::span<const std::string_view> valid) {
  const auto found = std::find(valid.begin(), valid.end(), name);
  if (found != valid.end()) return static_cast<std::size_t>(found - valid.begin());
  const std::string_view closest = closest_name(name, valid);
  throw Error(fmt::format("unknown {} '{}'{}; choose from: {}", what, name,
                          closest.empty() ? "" : fmt::format(" (did you mean '{}'?)", closest),
                          fmt::join(valid, ", ")));
}

}  // namespace cuda_err
