#pragma once

#include <span>
#include <string>

#include "classify/rule.hpp"
#include "cli/console.hpp"

namespace cuda_err::cli {

/// The file and line that supplied the rule, and whether it is built in.
std::string rule_source(const classify::Rule& rule);

/// All there is to know of a rule, for a terminal.
std::string rule_page(const classify::Rule& rule, const Screen& screen);

/// A reference in Markdown, with a section for each family. `rules` are sorted by id.
std::string signature_reference(std::span<const classify::Rule* const> rules);

}  // namespace cuda_err::cli
