#pragma once

#include <string>

#include "cli/console.hpp"
#include "cli/describe.hpp"

namespace cuda_err::cli {

/// What --help prints: the examples first, wrapped to the screen.
std::string help_text(const NamedCommand& named, const Screen& screen);

}  // namespace cuda_err::cli
