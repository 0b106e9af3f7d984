#include "resolve/weights.hpp"

#include <fmt/format.h>

#include <cmath>

#include "util/ascii.hpp"
#include "util/error.hpp"
#include "util/names.hpp"
#include "util/toml_table.hpp"

namespace cuda_err::embedded {
std::string_view weights();
}

namespace cuda_err::resolve {
namespace {

constexpr int format_version = 1;
// Far beyond any fitted weight, and small enough that no sum overflows.
constexpr double largest_weight = 1000;

std::size_t find_key(const TomlTable& table, std::string_view what, const std::string& key,
                     std::span<const std::string_view> valid) {
  return table.at_line(table.line(key), [&] { return find_name(what, key, valid); });
}

Features read_model(const TomlTable& table, Model model) {
  std::vector<std::string_view> keys;
  for (const FeatureName& name : feature_names(model)) keys.push_back(name.key);
  Features weights{};
  for (const std::string& key : table.keys()) {
    const std::size_t feature = find_key(table, "feature", key, keys);
    const double weight = table.number(key);
    if (std::abs(weight) > largest_weight) {
      table.fail(table.line(key), fmt::format("'{}' must be within ±{}", key, largest_weight));
    }
    weights[feature] = static_cast<float>(weight);
  }
  return weights;
}

Weights read_over(Weights weights, std::string_view toml, std::string_view file_name) {
  const TomlTable file = TomlTable::parse(toml, file_name);
  file.check_version(format_version);
  for (const std::string& key : file.keys()) {
    if (key == "version") continue;
    const auto model = static_cast<Model>(find_key(file, "table", key, model_names));
    weights.of(model) = read_model(file.table(key), model);
  }
  return weights;
}

}  // namespace

Weights built_in_weights() { return read_over({}, embedded::weights(), "weights.toml"); }

Weights parse_weights(std::string_view toml, std::string_view file_name) {
  return read_over(built_in_weights(), toml, file_name);
}

std::string format_weights(const Weights& weights, std::string_view comment) {
  std::string toml;
  for (const std::string_view line : split(comment, '\n')) toml += fmt::format("# {}\n", line);
  toml += fmt::format("version = {}\n", format_version);
  for (std::size_t model = 0; model < model_names.size(); ++model) {
    toml += fmt::format("\n[{}]\n", model_names[model]);
    const auto names = feature_names(static_cast<Model>(model));
    for (std::size_t i = 0; i < names.size(); ++i) {
      toml += fmt::format("{} = {:.3f}\n", names[i].key, weights[model][i]);
    }
  }
  return toml;
}

}  // namespace cuda_err::resolve
