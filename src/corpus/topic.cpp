#include "corpus/topic.hpp"

#include <algorithm>

namespace cuda_err::corpus {

const Post* Topic::find_post(std::int32_t number) const {
  const auto found = std::partition_point(
      posts.begin(), posts.end(), [&](const Post& post) { return post.head.number < number; });
  return found != posts.end() && found->head.number == number ? &*found : nullptr;
}

std::optional<double> Topic::hours_until(const Post& post) const {
  if (!head.created_at || !post.head.created_at || *post.head.created_at < *head.created_at) {
    return std::nullopt;
  }
  return to_hours(*post.head.created_at - *head.created_at);
}

}  // namespace cuda_err::corpus
