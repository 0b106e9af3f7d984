#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace cuda_err {

/// A moment in UTC. Nothing here reads the time zone or the locale.
using Timestamp = std::chrono::sys_time<std::chrono::milliseconds>;

/// Reads ISO 8601 and its usual variants; a time without a zone is UTC. Empty if `text` is not a
/// real moment, or could mean two.
std::optional<Timestamp> parse_timestamp(std::string_view text);

/// Seconds, milliseconds, microseconds or nanoseconds since 1970, told apart by size. Empty for a
/// count that means no moment from 1973 to 5138 in any of them.
std::optional<Timestamp> timestamp_from_epoch(double count);

/// `2019-09-09 09:52:18`
std::string format_timestamp(Timestamp time);
void append_timestamp(std::string& out, Timestamp time);

/// `2019-09-09T09:52:18Z`
std::string format_iso_timestamp(Timestamp time);

inline double to_hours(std::chrono::milliseconds duration) {
  return std::chrono::duration<double, std::chrono::hours::period>(duration).count();
}

}  // namespace cuda_err
