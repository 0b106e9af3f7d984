#include <cuda_err/cuda_err.hpp>
#include <iostream>

int main() {
  const auto errors = cuda_err::explain_log("RuntimeError: CUDA out of memory.");
  if (errors.empty()) return 1;
  std::cout << errors.front().signature << ": " << errors.front().advice << '\n';
}
