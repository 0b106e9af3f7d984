#pragma once

// libcurl is loaded at its first use. Linked to the program, it and the thirty libraries that it
// needs would take half the time of every short run, though only `fetch` calls it.

#include <curl/curl.h>

namespace cuda_err::fetch {

/// Throws Error if libcurl or the function is missing.
void* find_in_libcurl(const char* function);

}  // namespace cuda_err::fetch

/// A function of libcurl, with the type that its header declares: `LIBCURL(curl_url)()`.
#define LIBCURL(function) reinterpret_cast<decltype(&(function))>(find_in_libcurl(#function))
