#include "fetch/url.hpp"

#include <fmt/format.h>

#include <memory>
#include <new>

#include "fetch/libcurl.hpp"
#include "util/ascii.hpp"
#include "util/contains.hpp"
#include "util/error.hpp"

namespace cuda_err::fetch {
namespace {

bool succeeded(CURLUcode code) {
  if (code == CURLUE_OUT_OF_MEMORY) throw std::bad_alloc();
  return code == CURLUE_OK;
}

std::string part_of(CURLU* url, CURLUPart part, unsigned flags = 0) {
  char* text = nullptr;
  if (!succeeded(LIBCURL(curl_url_get)(url, part, &text, flags))) return "";
  return std::unique_ptr<char, void (*)(void*)>(text, LIBCURL(curl_free)).get();
}

}  // namespace

std::optional<Url> Url::parse(const std::string& text) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> url(LIBCURL(curl_url)(),
                                                     LIBCURL(curl_url_cleanup));
  if (!url) throw std::bad_alloc();
  if (!succeeded(
          LIBCURL(curl_url_set)(url.get(), CURLUPART_URL, text.c_str(), CURLU_DISALLOW_USER))) {
    return std::nullopt;
  }
  const std::string scheme = part_of(url.get(), CURLUPART_SCHEME);
  if (scheme != "http" && scheme != "https") return std::nullopt;
  const std::string port = part_of(url.get(), CURLUPART_PORT, CURLU_NO_DEFAULT_PORT);
  const std::string query = part_of(url.get(), CURLUPART_QUERY);
  return Url{
      .origin = fmt::format("{}://{}{}{}", scheme, to_lower(part_of(url.get(), CURLUPART_HOST)),
                            port.empty() ? "" : ":", port),
      .path = part_of(url.get(), CURLUPART_PATH),
      .query = query.empty() ? "" : "?" + query};
}

Url forum_root(std::string_view address) {
  address = trim(address);
  std::optional<Url> url =
      Url::parse(fmt::format("{}{}", contains(address, ":/") ? "" : "https://", address));
  if (!url && contains(address, "@")) {
    throw Error("the address holds a user name or password; put an API key in CUDA_ERR_API_KEY");
  }
  if (!url || address.empty()) {
    throw Error(fmt::format("'{}' is not an http or https address", address));
  }
  url->query.clear();
  while (url->path.ends_with('/')) url->path.pop_back();
  // People copy the address from a browser that shows one of the front page's tabs.
  for (const std::string_view tab : {"/latest", "/latest.json", "/categories", "/top"}) {
    if (url->path.ends_with(tab)) url->path.resize(url->path.size() - tab.size());
  }
  return *url;
}

}  // namespace cuda_err::fetch
