#pragma once

#include <cstdint>
#include <string_view>

namespace cuda_err {

/// 2^64 over the golden ratio. The top bits of a product with it are a quick hash of a number.
constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;

/// The same on every run and machine, so it may break ties.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

/// A username's hash, whatever its case: 0 for an empty name, and for no other.
std::uint32_t hash_username(std::string_view name);

}  // namespace cuda_err
