#pragma once

#include <vector>

#include "report/table.hpp"
#include "resolve/calibration.hpp"

namespace cuda_err::report {

/// A row for each figure, with those of one measure together.
Table calibration_table(std::vector<resolve::Figure> figures);

}  // namespace cuda_err::report
