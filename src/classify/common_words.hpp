#pragma once

#include <cstdint>
#include <string_view>

namespace cuda_err::classify {

/// True for a word, in lower case, that turns up in posts on any subject.
bool is_common_word(std::string_view word);

/// A quick hash of a word's length and first eight bytes.
std::uint32_t hash_word(std::string_view word);

}  // namespace cuda_err::classify
