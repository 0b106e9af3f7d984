#pragma once

#include <string>

namespace cuda_err::classify {

/// What a post says and advises, reduced to what the resolution scorer needs.
struct SpeechFacts {
  std::string excerpt;  ///< the sentence or code that comes nearest to stating a fix, capped
};

}  // namespace cuda_err::classify
