#pragma once

#include <stdexcept>

namespace cuda_err {

/// Bad usage, bad input or a failed write. The message is for the user: it names the file, the
/// place and the cause. Only the command line prints it.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cuda_err
