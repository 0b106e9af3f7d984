#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "classify/cue.hpp"
#include "classify/fix_kind.hpp"
#include "classify/rare_words.hpp"

namespace cuda_err::classify {

/// How often a post points to one kind of fix.
struct FixSign {
  FixKind kind = 0;
  std::uint8_t changes = 0;  ///< sentences that state the change
  std::uint8_t hints = 0;    ///< sentences that only name its object
  std::uint8_t in_code = 0;  ///< lines of code that hold either
  bool in_excerpt = false;

  bool is_set() const { return changes + hints + in_code > 0; }
};

/// What a post says and advises, reduced to what the resolution scorer needs. For a question, all
/// but `words` is about what was edited in later.
struct SpeechFacts {
  std::string excerpt;  ///< the sentence or code that comes nearest to stating a fix, capped
  RareWords words;
  Cues cues;
  /// The last post of this topic that it quotes, or 0.
  std::int32_t quoted_post = 0;
  /// Username hashes of those it quotes, mentions or thanks by name; 0 marks a free place.
  std::array<std::uint32_t, 2> addressed{};
  /// The strongest first.
  std::array<FixSign, 5> fix_signs{};
  /// Sentences that are no question, request, greeting or thanks.
  std::uint8_t statements = 0;
  /// Its first sentences report success or give credit, so that is its point and not an aside.
  bool opens_with_success = false;
  bool has_inline_code = false;
  bool has_link = false;
  bool has_image = false;
};

}  // namespace cuda_err::classify
