#include "classify/common_words.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "util/ascii.hpp"

namespace cuda_err::embedded {
std::string_view common_words();
}

namespace cuda_err::classify {
namespace {

/// Open addressing over the words' hashes; 0 marks a free slot.
class WordTable {
 public:
  WordTable() {
    for (const std::string_view line : split(embedded::common_words(), '\n')) {
      if (line.empty() || line.starts_with('#')) continue;
      for (const std::string_view word : split(line, ' ')) {
        slots_[slot_of(hash_word(word))] = hash_word(word);
      }
    }
  }

  bool holds(std::uint32_t hash) const { return slots_[slot_of(hash)] != 0; }

 private:
  std::size_t slot_of(std::uint32_t hash) const {
    std::size_t slot = hash >> 20;
    while (slots_[slot] != 0 && slots_[slot] != hash) slot = (slot + 1) % slots_.size();
    return slot;
  }

  std::array<std::uint32_t, 1 << 12> slots_{};
};

}  // namespace

std::uint32_t hash_word(std::string_view word) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, word.data(), std::min(word.size(), sizeof bytes));
  return static_cast<std::uint32_t>(((bytes + word.size()) * 0x9E3779B97F4A7C15) >> 32) | 1;
}

bool is_common_word(std::string_view word) {
  static const WordTable table;
  return table.holds(hash_word(word));
}

}  // namespace cuda_err::classify
