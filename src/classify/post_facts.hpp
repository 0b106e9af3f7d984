#pragma once

#include <cstdint>
#include <memory>

#include "classify/error_facts.hpp"
#include "classify/speech_facts.hpp"

namespace cuda_err::classify {

/// ErrorFacts that take no room when there are none, as in most replies.
class SparseErrorFacts {
 public:
  SparseErrorFacts() = default;
  explicit SparseErrorFacts(ErrorFacts facts);

  const ErrorFacts& operator*() const;
  const ErrorFacts* operator->() const { return &**this; }

 private:
  std::unique_ptr<const ErrorFacts> facts_;
};

struct TitleFacts {
  SparseErrorFacts errors;
  bool says_solved = false;
  bool matches_query = false;  ///< of `--match`
};

/// All that is kept of a post's text.
struct PostFacts {
  SparseErrorFacts errors;
  SpeechFacts speech;
  std::uint32_t characters = 0;
  std::uint32_t code_blocks = 0;
  bool matches_query = false;  ///< of `--match`; first posts only
};

}  // namespace cuda_err::classify
