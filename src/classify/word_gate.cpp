#include "classify/word_gate.hpp"

#include <algorithm>
#include <array>

#include "classify/common_words.hpp"
#include "text/word_starts.hpp"
#include "util/ascii.hpp"

namespace cuda_err::classify {
namespace {

constexpr std::size_t gate_bytes = 3;
constexpr int gate_hash_bits = 12;

constexpr std::uint16_t to_gate_hash(std::uint32_t word_hash) {
  return static_cast<std::uint16_t>(word_hash >> (32 - gate_hash_bits));
}

/// One for each sure word start, those of the longest words first.
std::vector<std::uint16_t> gate_hashes(const Literal& literal) {
  const std::string_view text = literal.text;
  std::vector<std::pair<std::ptrdiff_t, std::uint16_t>> words;
  for (std::size_t at = 0; at + gate_bytes <= text.size(); ++at) {
    if (!literal.has_word_start_at(at)) continue;
    const std::string_view rest = text.substr(at);
    words.emplace_back(rest.begin() - std::find_if_not(rest.begin(), rest.end(), is_alnum),
                       to_gate_hash(hash_word(rest.substr(0, gate_bytes))));
  }
  std::sort(words.begin(), words.end());
  std::vector<std::uint16_t> hashes;
  hashes.reserve(words.size());
  for (const auto& word : words) hashes.push_back(word.second);
  return hashes;
}

}  // namespace

std::vector<WordGate> gates_for(std::span<const Literal> literals) {
  if (literals.size() == 1) {
    std::vector<WordGate> gates;
    for (const std::uint16_t hash : gate_hashes(literals.front())) gates.push_back({hash});
    return gates;
  }
  WordGate gate;
  for (const Literal& literal : literals) gate.push_back(gate_hashes(literal).at(0));
  std::sort(gate.begin(), gate.end());
  gate.erase(std::unique(gate.begin(), gate.end()), gate.end());
  return {gate};
}

bool may_pass(std::span<const WordGate> gates, std::string_view folded, std::size_t begin,
              std::size_t end) {
  if (gates.empty()) return true;
  std::array<std::uint64_t, (1 << gate_hash_bits) / 64> seen{};
  text::for_each_word_start(folded, begin, end, [&](std::size_t at) {
    const unsigned hash = to_gate_hash(hash_word(text::load_eight(folded.data() + at), gate_bytes));
    seen[hash / 64] |= std::uint64_t{1} << hash % 64;
  });
  return std::all_of(gates.begin(), gates.end(), [&](const WordGate& gate) {
    return std::any_of(gate.begin(), gate.end(),
                       [&](unsigned hash) { return (seen[hash / 64] >> hash % 64 & 1) != 0; });
  });
}

}  // namespace cuda_err::classify
