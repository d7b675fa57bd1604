#include "model/http.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <fmt/format.h>

#include <chrono>
#include <exception>

#include "util/files.h"
#include "util/installation.h"
#include "util/text.h"

namespace rowsight {
namespace {

using Clock = std::chrono::steady_clock;
using Headers = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

constexpr long connect_seconds = 10;
constexpr std::size_t max_body_bytes = std::size_t{256} << 20;

std::string url_part(CURLU* url, CURLUPart which, std::string_view before = "") {
  char* text = nullptr;
  if (curl_url_get(url, which, &text, 0) != CURLUE_OK) return "";
  const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
  return std::string(before) + text;
}

template <typename Value>
Value info(CURL* curl, CURLINFO which) {
  Value value{};
  curl_easy_getinfo(curl, which, &value);
  return value;
}

/// What libcurl's callbacks share. Exceptions wait here, since they cannot pass through C.
struct Transfer {
  CURL* curl;
  const HttpRequest& request;
  const Control& control;
  HttpResponse response;
  Clock::time_point last_heard = Clock::now();
  std::exception_ptr thrown;
};

std::size_t receive(char* data, std::size_t /*one*/, std::size_t size, Transfer* transfer) {
  transfer->last_heard = Clock::now();
  const auto status = info<long>(transfer->curl, CURLINFO_RESPONSE_CODE);
  try {
    if (transfer->request.sink && status / 100 == 2) {
      transfer->request.sink({data, size}, status,
                             info<curl_off_t>(transfer->curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T));
      return size;
    }
    return transfer->response.body.append(data, size).size() > max_body_bytes ? 0 : size;
  } catch (...) {
    transfer->thrown = std::current_exception();
    return 0;
  }
}

int should_stop(Transfer* transfer, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  const std::chrono::duration<double> silence = Clock::now() - transfer->last_heard;
  transfer->response.timed_out = silence.count() > transfer->request.timeout;
  return transfer->response.timed_out || transfer->control.cancelled() ? 1 : 0;
}

void set_route(CURL* curl, const HttpRequest& request) {
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, request.json.empty() ? 1L : 0L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, connect_seconds);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  if (Url::parse(request.url).loopback()) curl_easy_setopt(curl, CURLOPT_PROXY, "");
  auto bundle = environment("SSL_CERT_FILE");
  if (bundle.empty()) bundle = tools_dir() / "ssl/cacert.pem";
  curl_easy_setopt(curl, CURLOPT_CAINFO, bundle.c_str());
}

/// The result must outlive the transfer.
Headers set_content(CURL* curl, const HttpRequest& request) {
  Headers headers(curl_slist_append(nullptr, "User-Agent: rowsight"), curl_slist_free_all);
  if (!request.bearer.empty())
    curl_slist_append(headers.get(), ("Authorization: Bearer " + request.bearer).c_str());
  if (!request.json.empty()) {
    curl_slist_append(headers.get(), "Content-Type: application/json");
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.json.c_str());
  }
  if (request.offset > 0)
    curl_easy_setopt(curl, CURLOPT_RANGE, fmt::format("{}-", request.offset).c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  return headers;
}

HttpResponse perform(CURL* curl, const HttpRequest& request, const Control& control) {
  Transfer transfer{curl, request, control};
  set_route(curl, request);
  const auto headers = set_content(curl, request);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, should_stop);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  const auto code = curl_easy_perform(curl);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 1L);
  if (transfer.thrown) std::rethrow_exception(transfer.thrown);

  auto response = std::move(transfer.response);
  if (code != CURLE_OK) {
    control.throw_if_cancelled();
    response.failure = response.timed_out ? fmt::format("no reply in {:g} s", request.timeout)
                                          : curl_easy_strerror(code);
    response.timed_out |= code == CURLE_OPERATION_TIMEDOUT;
    return response;
  }
  response.status = info<long>(curl, CURLINFO_RESPONSE_CODE);
  response.retry_after = static_cast<double>(info<curl_off_t>(curl, CURLINFO_RETRY_AFTER));
  if (curl_header* link = nullptr;
      curl_easy_header(curl, "Link", 0, CURLH_HEADER, -1, &link) == CURLHE_OK)
    response.link = link->value;
  return response;
}

}  // namespace

Url Url::parse(const std::string& text) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parts(curl_url(), curl_url_cleanup);
  curl_url_set(parts.get(), CURLUPART_URL, text.c_str(), 0);
  Url url{.scheme = url_part(parts.get(), CURLUPART_SCHEME),
          .login = url_part(parts.get(), CURLUPART_USER) +
                   url_part(parts.get(), CURLUPART_PASSWORD, ":"),
          .host = ascii_lower(url_part(parts.get(), CURLUPART_HOST)),
          .port = url_part(parts.get(), CURLUPART_PORT, ":"),
          .path = url_part(parts.get(), CURLUPART_PATH),
          .query = url_part(parts.get(), CURLUPART_QUERY, "?")};
  if (url.scheme != "http" && url.scheme != "https") {
    const auto without_login = text.substr(text.rfind('@') + 1);
    throw UsageError(fmt::format("'{}' is not a web address; write it like http://localhost:8080.",
                                 without_login.substr(0, without_login.find('?'))));
  }
  if (!url.login.empty()) url.login += '@';
  while (url.path.ends_with('/')) url.path.pop_back();
  return url;
}

bool Url::loopback() const {
  in_addr address{};
  const bool numeric = inet_pton(AF_INET, host.c_str(), &address) == 1;
  return (numeric && (host.starts_with("127.") || host == "0.0.0.0")) || host == "[::1]" ||
         host == "localhost" || host.ends_with(".localhost");
}

std::string Url::with(std::string_view suffix) const {
  return fmt::format("{}://{}{}{}{}{}{}", scheme, login, host, port, path, suffix, query);
}

std::string Url::shown() const { return fmt::format("{}://{}{}{}", scheme, host, port, path); }

std::string HttpResponse::outcome() const {
  return status == 0 ? failure : fmt::format("HTTP {}", status);
}

std::shared_ptr<void> HttpClient::take_handle() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return {curl_easy_init(), curl_easy_cleanup};
  auto handle = std::move(idle_.back());
  idle_.pop_back();
  return handle;
}

HttpResponse HttpClient::send(const HttpRequest& request, const Control& control) {
  control.throw_if_cancelled();
  auto handle = take_handle();
  auto response = perform(handle.get(), request, control);
  curl_easy_reset(handle.get());
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(handle));
  return response;
}

}  // namespace rowsight
