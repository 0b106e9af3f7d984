#pragma once

#include <algorithm>

namespace cuda_err {

template <typename Value, typename Range>
constexpr bool is_among(const Value& value, const Range& range) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

}  // namespace cuda_err
