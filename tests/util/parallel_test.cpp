#include "util/parallel.hpp"

#include <gtest/gtest.h>

#include "support/scratch.hpp"

namespace cuda_err {
namespace {

TEST(ParallelFor, CallsEachIndexOnce) {
  std::vector<int> calls(1000);
  parallel_for(calls.size(), 4, [&](std::size_t index) { ++calls[index]; });
  EXPECT_EQ(calls, std::vector<int>(1000, 1));
}

TEST(ParallelFor, RethrowsTheFirstFailure) {
  const auto fail_late = [](std::size_t index) {
    if (index >= 40) throw Error(std::to_string(index));
  };
  EXPECT_EQ(test::error_of([&] { parallel_for(100, 4, fail_late); }), "40");
}

}  // namespace
}  // namespace cuda_err
