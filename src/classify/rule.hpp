#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "classify/fix_kind.hpp"

namespace cuda_err::classify {

/// In the order in which they are taken for the root cause.
enum class Role : std::uint8_t { cause, symptom, warning };
inline constexpr auto role_names = std::to_array<std::string_view>({"cause", "symptom", "warning"});

/// A position in a RuleSet.
using RuleIndex = std::uint16_t;

/// One signature: an error under all its wordings.
struct Rule {
  std::string id;  ///< `family.name`
  Role role = Role::cause;
  bool gpu_side = false;  ///< makes a topic CUDA-related
  std::string meaning;
  std::string advice;
  std::vector<FixKind> usual_fixes;  ///< commonest first

  std::string_view family() const { return std::string_view(id).substr(0, id.find('.')); }
};

}  // namespace cuda_err::classify
