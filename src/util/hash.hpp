#pragma once

#include <cstdint>
#include <string_view>

namespace cuda_err {

/// The same on every run and machine, so it may break ties.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

/// A username's hash, whatever its case: 0 for an empty name, and for no other.
std::uint32_t hash_username(std::string_view name);

}  // namespace cuda_err
