#pragma once

// libcurl brings some thirty libraries with it, and linking them takes longer than analyzing a
// small dump. So it is loaded by the first call that needs it.

#include <curl/curl.h>

namespace cuda_err::fetch {

/// The address of a function of libcurl. Throws Error if the library or the function is missing.
void* curl_symbol(const char* name);

}  // namespace cuda_err::fetch

/// The function `curl_NAME`, with its own type.
#define CUDA_ERR_CURL(NAME) \
  reinterpret_cast<decltype(&::curl_##NAME)>(::cuda_err::fetch::curl_symbol("curl_" #NAME))
