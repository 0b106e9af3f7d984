#include "corpus/topic_index.hpp"

#include <algorithm>
#include <bit>

#include "util/hash.hpp"

namespace cuda_err::corpus {

std::size_t TopicIndex::place_of(std::int64_t id) {
  if (2 * ids_.size() >= slots_.size()) {
    slots_.assign(std::max<std::size_t>(2 * slots_.size(), 1024), 0);
    ids_.reserve(slots_.size() / 2);
    for (std::uint32_t place = 0; place < ids_.size(); ++place) slot_of(ids_[place]) = place + 1;
  }
  std::uint32_t& slot = slot_of(id);
  if (slot == 0) {
    ids_.push_back(id);
    slot = static_cast<std::uint32_t>(ids_.size());
  }
  return slot - 1;
}

std::uint32_t& TopicIndex::slot_of(std::int64_t id) {
  const std::uint64_t last = slots_.size() - 1;
  std::uint64_t at = static_cast<std::uint64_t>(id) * golden_ratio >> std::countl_zero(last);
  while (slots_[at] != 0 && ids_[slots_[at] - 1] != id) at = (at + 1) & last;
  return slots_[at];
}

}  // namespace cuda_err::corpus
