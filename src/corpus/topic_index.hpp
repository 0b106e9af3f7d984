#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "corpus/page_allocator.hpp"

namespace cuda_err::corpus {

/// Numbers topic ids from 0 in the order that they come. Unlike std::unordered_map, it takes no
/// block of memory for each, which would be left as a hole among the posts.
class TopicIndex {
 public:
  std::size_t place_of(std::int64_t id);
  std::size_t size() const { return ids_.size(); }

 private:
  /// The slot that holds the id's place plus 1, or a free one, which holds 0.
  std::uint32_t& slot_of(std::int64_t id);

  std::vector<std::int64_t, PageAllocator<std::int64_t>> ids_;
  std::vector<std::uint32_t, PageAllocator<std::uint32_t>> slots_;  ///< a power of two
};

}  // namespace cuda_err::corpus
