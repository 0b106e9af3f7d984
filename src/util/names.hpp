#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace cuda_err {

/// The position of `name` in `valid`. Otherwise throws an Error that suggests the closest name and
/// lists the valid ones; `what` says what kind of name it is, such as "family".
std::size_t find_name(std::string_view what, std::string_view name,
                      std::span<const std::string_view> valid);

/// The name in `valid` that `name` is most likely a slip for, or empty if none is near.
std::string_view closest_name(std::string_view name, std::span<const std::string_view> valid);

}  // namespace cuda_err
