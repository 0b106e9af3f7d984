#pragma once

// The JSON that the mock forum serves.

#include <cstdint>
#include <string>
#include <vector>

#include "fetch/mock_forum.hpp"

namespace cuda_err::test {

std::string categories_page();
/// `page` counts from 0; `category` is 0 for the whole forum.
std::string list_page(const MockSettings& forum, int category, std::size_t page);
/// `page` counts from 1.
std::string topic_page(const MockSettings& forum, std::int64_t id, int page);
std::string posts_page(const MockSettings& forum, std::int64_t id,
                       const std::vector<std::string>& post_ids);
std::string whole_topic(const MockSettings& forum, std::int64_t id);

int page_count(const MockTopic& topic);

}  // namespace cuda_err::test
