#include "fetch/http.hpp"

#include <fmt/format.h>

#include <array>
#include <new>

#include "fetch/libcurl.hpp"
#include "util/error.hpp"

namespace cuda_err::fetch {
namespace {

constexpr const char* user_agent =
    "cuda-err/" CUDA_ERR_VERSION " (forum archiver for error analysis)";

template <typename Value>
void set(CURL* handle, CURLoption option, Value value) {
  if (const CURLcode code = LIBCURL(curl_easy_setopt)(handle, option, value); code != CURLE_OK) {
    throw Error(fmt::format("cannot set up libcurl: {}", LIBCURL(curl_easy_strerror)(code)));
  }
}

/// No exception may pass through libcurl. If memory runs out, the program's new-handler ends it.
std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t size, void* target) noexcept {
  std::string& body = *static_cast<std::string*>(target);
  if (body.size() + size > Http::largest_reply) return 0;
  body.append(bytes, size);
  return size;
}

using HeaderList = std::unique_ptr<curl_slist, void (*)(curl_slist*)>;

HeaderList header_list(const std::vector<std::string>& headers) {
  HeaderList list(nullptr, LIBCURL(curl_slist_free_all));
  for (const std::string& header : headers) {
    curl_slist* head = LIBCURL(curl_slist_append)(list.get(), header.c_str());
    if (head == nullptr) throw std::bad_alloc();
    if (!list) list.reset(head);
  }
  return list;
}

HttpReply::Fault fault_of(CURLcode code) {
  switch (code) {
    case CURLE_OK: return HttpReply::Fault::none;
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_SSL_CONNECT_ERROR: return HttpReply::Fault::unreachable;
    case CURLE_WRITE_ERROR:
    case CURLE_FILESIZE_EXCEEDED:
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_URL_MALFORMAT:
    case CURLE_SSL_CACERT_BADFILE:
    case CURLE_PEER_FAILED_VERIFICATION: return HttpReply::Fault::lasting;
    default: return HttpReply::Fault::interrupted;
  }
}

std::string cause_of(CURLcode code, const char* details) {
  if (code == CURLE_WRITE_ERROR || code == CURLE_FILESIZE_EXCEEDED) {
    return fmt::format("the reply is larger than {} MiB", Http::largest_reply >> 20);
  }
  if (code == CURLE_OPERATION_TIMEDOUT) return "the request timed out";
  std::string cause = *details != '\0' ? details : LIBCURL(curl_easy_strerror)(code);
  if (code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE) {
    cause +=
        " (trusted certificates come from the file that CURL_CA_BUNDLE or SSL_CERT_FILE names, or "
        "else from the ca-certificates package)";
  }
  return cause;
}

}  // namespace

Http::Http(std::chrono::seconds timeout, const std::string& ca_file)
    : handle_(LIBCURL(curl_easy_init)(), LIBCURL(curl_easy_cleanup)) {
  CURL* handle = handle_.get();
  if (handle == nullptr) throw Error("cannot set up libcurl");
  const auto seconds = static_cast<long>(timeout.count());
  set(handle, CURLOPT_PROTOCOLS_STR, "http,https");
  set(handle, CURLOPT_USERAGENT, user_agent);
  set(handle, CURLOPT_ACCEPT_ENCODING, "");
  set(handle, CURLOPT_CONNECTTIMEOUT, seconds);
  set(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
  set(handle, CURLOPT_LOW_SPEED_TIME, seconds);
  set(handle, CURLOPT_TIMEOUT, 10 * seconds);
  set(handle, CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(largest_reply));
  set(handle, CURLOPT_WRITEFUNCTION, receive);
  if (!ca_file.empty()) {
    set(handle, CURLOPT_CAINFO, ca_file.c_str());
    set(handle, CURLOPT_PROXY_CAINFO, ca_file.c_str());
  }
}

HttpReply Http::get(const Url& url, const std::vector<std::string>& headers) {
  CURL* handle = handle_.get();
  const HeaderList list = header_list(headers);
  HttpReply reply;
  std::array<char, CURL_ERROR_SIZE> details{};
  set(handle, CURLOPT_URL, url.text().c_str());
  set(handle, CURLOPT_HTTPHEADER, list.get());
  set(handle, CURLOPT_WRITEDATA, &reply.body);
  set(handle, CURLOPT_ERRORBUFFER, details.data());
  const CURLcode code = LIBCURL(curl_easy_perform)(handle);
  set(handle, CURLOPT_ERRORBUFFER, static_cast<char*>(nullptr));
  if (code == CURLE_OUT_OF_MEMORY) throw std::bad_alloc();
  if (code != CURLE_OK) return {.fault = fault_of(code), .cause = cause_of(code, details.data())};

  const char* location = nullptr;
  curl_off_t retry_after = 0;
  LIBCURL(curl_easy_getinfo)(handle, CURLINFO_RESPONSE_CODE, &reply.status);
  LIBCURL(curl_easy_getinfo)(handle, CURLINFO_REDIRECT_URL, &location);
  LIBCURL(curl_easy_getinfo)(handle, CURLINFO_RETRY_AFTER, &retry_after);
  if (location != nullptr) reply.location = location;
  reply.retry_after = Seconds(retry_after);
  return reply;
}

}  // namespace cuda_err::fetch
