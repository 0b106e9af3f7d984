#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fetch/forum.hpp"

namespace cuda_err::fetch {

struct Category {
  std::int64_t id = 0;
  std::string slug;
  std::string name;
};

struct Categories {
  /// Subcategories too.
  std::vector<Category> all;
  /// For categories.json; empty if the forum shows no list.
  std::string json;
};

Categories download_categories(Forum& forum);

/// The paths of the topic lists for the `wanted` ids, slugs or names, or of the whole forum's list
/// if there are none. Throws Error, with the valid names, for an unknown one.
std::vector<std::string> list_paths(const Categories& categories,
                                    const std::vector<std::string>& wanted);

}  // namespace cuda_err::fetch
