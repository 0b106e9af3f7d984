#pragma once

#include <optional>

#include "corpus/draft.hpp"
#include "corpus/topic.hpp"

namespace cuda_err::corpus {

struct MergedTopic {
  Topic topic;                           ///< without its `title_facts`
  std::optional<Timestamp> newest_post;  ///< whoever wrote it
};

/// The same topic for any order of the draft's records.
MergedTopic merge(Draft draft);

}  // namespace cuda_err::corpus
