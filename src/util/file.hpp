#pragma once

#include <string>
#include <string_view>

namespace cuda_err {

/// All of a small file, such as a rule file. Throws Error, naming the file and the cause.
std::string read_file(const std::string& path);

/// Throws an Error such as "out.csv: cannot write: No space left on device", from `errno`.
[[noreturn]] void throw_file_error(std::string_view path, std::string_view action);

}  // namespace cuda_err
