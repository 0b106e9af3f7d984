#include "util/hash.hpp"

#include <xxhash.h>

#include "util/ascii.hpp"

namespace cuda_err {

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint32_t hash_username(std::string_view name) {
  if (name.empty()) return 0;
  return std::max(static_cast<std::uint32_t>(hash_bytes(to_lower(name))), 1U);
}

}  // namespace cuda_err
