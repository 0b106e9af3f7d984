#pragma once

// Sixteen bytes at a time, with the compiler's portable vectors: every 64-bit processor has them,
// so the binary needs no flag for a particular one.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace cuda_err {

constexpr std::size_t block_size = 16;

/// Signed, so that a byte outside ASCII compares below every character. A comparison gives -1 in
/// each byte where it holds.
using ByteBlock = signed char __attribute__((vector_size(block_size)));

inline ByteBlock load_block(const char* bytes) {
  ByteBlock block;
  std::memcpy(&block, bytes, block_size);
  return block;
}

/// Moves the range to the bottom of the signed bytes, so that one comparison tests both its ends.
inline ByteBlock is_within(ByteBlock block, char first, char last) {
  using Unsigned = unsigned char __attribute__((vector_size(block_size)));
  const Unsigned moved =
      reinterpret_cast<Unsigned>(block) + static_cast<unsigned char>(128 - first);
  return reinterpret_cast<ByteBlock>(moved) < static_cast<signed char>(last - first - 127);
}

static_assert(std::endian::native == std::endian::little, "the first byte must be the lowest");

inline std::uint64_t load_eight(const char* bytes) {
  std::uint64_t value = 0;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

inline void store_block(char* bytes, ByteBlock block) { std::memcpy(bytes, &block, block_size); }

/// A comparison's result as bits, the first byte's lowest.
inline std::uint32_t to_bits(ByteBlock comparison) {
#ifdef __SSE2__
  return static_cast<std::uint32_t>(_mm_movemask_epi8(reinterpret_cast<__m128i>(comparison)));
#else
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < block_size; ++i) bits |= (comparison[i] & 1U) << i;
  return bits;
#endif
}

}  // namespace cuda_err
