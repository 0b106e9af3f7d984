#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>

namespace cuda_err::corpus {

/// Takes whole pages from the system and gives them back at once, which malloc does not promise.
template <typename Value>
struct PageAllocator {
  using value_type = Value;

  PageAllocator() = default;
  template <typename Other>
  explicit PageAllocator(const PageAllocator<Other>& /*other*/) {}

  Value* allocate(std::size_t count) {
    void* pages = mmap(nullptr, count * sizeof(Value), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
    return static_cast<Value*>(pages);
  }

  void deallocate(Value* values, std::size_t count) { munmap(values, count * sizeof(Value)); }

  bool operator==(const PageAllocator&) const = default;
};

}  // namespace cuda_err::corpus
