#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "read/transcript.hpp"

namespace cuda_err::test {

using Texts = std::vector<std::string>;

/// Topics 1 to `count`, each on one line, with text that looks like the borders between records.
Texts sample_topics(int count);

/// `items` between `open` and `close`.
std::string joined(std::string_view open, const Texts& items, std::string_view separator,
                   std::string_view close);
inline std::string as_array(const Texts& items) { return joined("[", items, ",", "]"); }
inline std::string as_lines(const Texts& items) { return joined("", items, "\n", "\n"); }

/// `json` with one value a line, as Python's `indent=2` writes it.
std::string indented(std::string_view json);

/// `json` with the members of every object in an order that `seed` decides.
std::string with_keys_shuffled(std::string_view json, unsigned seed);

std::string replaced(std::string text, std::string_view from, std::string_view to);

std::string gzipped(std::string_view text);
std::string zstd_compressed(std::string_view text);

void PrintTo(const Transcript& transcript, std::ostream* out);

}  // namespace cuda_err::test
