#include "support/scratch.hpp"

#include <cstdlib>
#include <fstream>

#include "util/file.hpp"

namespace cuda_err::test {

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "cuda-err-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw Error("cannot make a temporary folder");
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view content) const {
  std::filesystem::create_directories((folder_ / name).parent_path());
  std::ofstream(path(name), std::ios::binary) << content;
  return path(name);
}

std::string Scratch::read(std::string_view name) const { return read_file(path(name)); }

}  // namespace cuda_err::test
