#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fetch/forum.hpp"

namespace cuda_err::fetch {

struct ListedTopic {
  std::int64_t id = 0;
  std::optional<Timestamp> created_at;
  /// Changes with a new or deleted post, a solution, a move, a new title or tag, or closing; not
  /// with views or likes.
  std::string fingerprint;
};

struct Listing {
  /// Those that the options select, each once, the newest first.
  std::vector<ListedTopic> topics;
  /// Why a list could not be read to its end; `topics` then holds the part before.
  std::optional<std::string> failure;
};

/// Reads the topic lists at `paths`, page by page.
Listing list_topics(Forum& forum, const std::vector<std::string>& paths,
                    const FetchOptions& options);

}  // namespace cuda_err::fetch
