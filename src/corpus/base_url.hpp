#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace cuda_err::corpus {

/// Finds a forum's address, which a dump names only in the paths of its users' pictures.
class BaseUrlVotes {
 public:
  /// Takes a path such as `/user_avatar/forum.example.org/NAME/{size}/1_2.png`.
  void add(std::string_view avatar);
  void add(const BaseUrlVotes& other);
  /// The address that most paths name, or empty.
  std::string winner() const;

 private:
  /// By the start of the path, up to the end of the host.
  std::map<std::string, std::uint64_t, std::less<>> votes_;
};

}  // namespace cuda_err::corpus
