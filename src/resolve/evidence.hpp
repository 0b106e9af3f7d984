#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "resolve/model.hpp"

namespace cuda_err::resolve {

/// A reason that is a plain fact, and needs no weight.
enum class Fact : std::uint8_t {
  accepted,
  accepted_post_absent,
  accepted_post_unknown,
  accepted_post_credits,
  nobody_else_wrote,
  posts_missing,
  no_offer,
  no_sign,
};

/// The few weightiest reasons for a score or a verdict, kept small until they are shown.
class Evidence {
 public:
  /// `number` is the post or the count that the fact's words speak of.
  void add(Fact fact, std::int32_t number = 0);

  /// Adds up to `most` of the features that weigh most. With `direction` 1 or -1, only those that
  /// push that way; with 0, those that push down are marked as against. `posts` holds the post
  /// that each feature's words speak of, or one for all.
  void add_weightiest(Model model, const Features& features, const Features& weights,
                      std::span<const std::int32_t> posts, int direction, std::size_t most);

  bool empty() const { return count_ == 0; }
  /// Each reason in plain words.
  std::vector<std::string> describe() const;

 private:
  struct Reason {
    std::uint8_t index;  ///< a Fact, or a feature of `model`
    Model model : 3;
    bool is_fact : 1;
    bool is_against : 1;
  };

  void push(Reason reason, std::int32_t number);

  // Apart, they need no padding; there is an Evidence for every reply.
  std::array<std::int32_t, 4> numbers_{};
  std::array<Reason, 4> reasons_{};
  std::uint8_t count_ = 0;
};

}  // namespace cuda_err::resolve
