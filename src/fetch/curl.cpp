#include "fetch/curl.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "util/error.hpp"

namespace cuda_err::fetch {
namespace {

void* load_curl() {
  // The one that the build found, then the system's in either flavour.
  for (const char* name :
       {CUDA_ERR_CURL_FOLDER "/libcurl.so.4", "libcurl.so.4", "libcurl-gnutls.so.4"}) {
    if (void* library = dlopen(name, RTLD_LAZY)) return library;
  }
  throw Error("fetch needs libcurl, which cannot be loaded; on Debian, install libcurl4");
}

}  // namespace

void* curl_symbol(const char* name) {
  static void* const library = load_curl();
  void* symbol = dlsym(library, name);
  if (symbol == nullptr)
    throw Error(fmt::format("libcurl lacks {}; fetch needs 7.85 or later", name));
  return symbol;
}

}  // namespace cuda_err::fetch
