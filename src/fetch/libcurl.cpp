#include "fetch/libcurl.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "util/error.hpp"

namespace cuda_err::fetch {
namespace {

void* loaded(void* address) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): glibc keeps the message for each thread.
  if (address == nullptr) throw Error(fmt::format("`fetch` needs libcurl: {}", dlerror()));
  return address;
}

}  // namespace

void* find_in_libcurl(const char* function) {
  static void* const library = loaded(dlopen("libcurl.so.4", RTLD_NOW));
  return loaded(dlsym(library, function));
}

}  // namespace cuda_err::fetch
