#include "classify/post_facts.hpp"

#include <utility>

namespace cuda_err::classify {

SparseErrorFacts::SparseErrorFacts(ErrorFacts facts) {
  const Environment& machine = facts.environment;
  const bool is_empty = facts.matches.empty() && facts.unmatched.empty() &&
                        !facts.has_error_trace && !facts.mentions_cuda &&
                        machine.torch_version.empty() && machine.cuda_version.empty() &&
                        machine.gpu.empty() && machine.os.empty();
  if (!is_empty) facts_ = std::make_unique<const ErrorFacts>(std::move(facts));
}

const ErrorFacts& SparseErrorFacts::operator*() const {
  static const ErrorFacts none;
  return facts_ ? *facts_ : none;
}

}  // namespace cuda_err::classify
