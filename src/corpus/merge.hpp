#pragma once

#include <optional>
#include <span>

#include "corpus/draft.hpp"
#include "corpus/topic.hpp"
#include "read/inputs.hpp"

namespace cuda_err::corpus {

struct MergedTopic {
  Topic topic;                           ///< without its `title_facts`
  std::optional<Timestamp> newest_post;  ///< whoever wrote it
};

/// The same topic for any order of the draft's records. Throws Error, naming two of `files`, if the
/// draft has two different first posts.
MergedTopic merge(Draft draft, std::span<const read::InputFile> files);

}  // namespace cuda_err::corpus
