#pragma once

#include <cstddef>
#include <functional>

namespace cuda_err {

/// The number of cores that this process may run on.
unsigned available_cores();

/// Calls `work(0)` to `work(count - 1)`, each once, on up to `threads` threads including the
/// caller's. If calls throw, the rest are dropped and the lowest index's exception is rethrown.
void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t)>& work);

/// The same for runs of up to `run` indexes, each given as its first and the one after its last.
void parallel_for_runs(std::size_t count, std::size_t run, unsigned threads,
                       const std::function<void(std::size_t, std::size_t)>& work);

/// How many bytes each of `threads` may save up to work on in one go, if one alone would take
/// `most`. Many threads get less, so that memory does not grow much with their number.
std::size_t batch_bytes(std::size_t most, unsigned threads);

}  // namespace cuda_err
