#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "rowsight/control.h"

namespace rowsight {

struct Url {
  std::string scheme;
  std::string login;  ///< "user:password@", or empty.
  std::string host;
  std::string port;   ///< ":8080", or empty.
  std::string path;   ///< Without a closing slash.
  std::string query;  ///< "?a=b", or empty.

  /// Throws `UsageError` unless the text is an http or https address.
  static Url parse(const std::string& text);
  [[nodiscard]] bool loopback() const;
  /// The address with `suffix` added to its path.
  [[nodiscard]] std::string with(std::string_view suffix) const;
  /// For messages: without the login and the query, which may hold secrets.
  [[nodiscard]] std::string shown() const;
};

struct HttpRequest {
  std::string url;
  std::string json;         ///< Makes it a POST, which is never redirected.
  std::string bearer;       ///< Sent to the host of `url` only.
  double timeout = 30;      ///< Seconds without a byte from the server.
  std::int64_t offset = 0;  ///< Asks for the bytes from here on.
  /// If set, receives a successful reply's body piece by piece, with its status and its length
  /// (negative when unknown). It may throw.
  std::function<void(std::string_view piece, long status, std::int64_t length)> sink;
};

struct HttpResponse {
  long status = 0;      ///< 0 when no whole reply came.
  std::string failure;  ///< Why not.
  bool timed_out = false;
  std::string body;
  double retry_after = 0;  ///< Seconds that the server asks for.
  std::string link;        ///< The Link header.

  [[nodiscard]] bool ok() const { return status / 100 == 2; }
  /// Whether the same request may succeed later.
  [[nodiscard]] bool transient() const {
    return status == 0 || status == 408 || status == 429 || status >= 500;
  }
  /// "HTTP 404", or the failure.
  [[nodiscard]] std::string outcome() const;
};

/// Keeps connections open between requests. Safe to call from several threads. Proxies come from
/// the environment, but are never used for loopback; `SSL_CERT_FILE` names the CA bundle.
class HttpClient {
 public:
  HttpResponse send(const HttpRequest& request, const Control& control);

 private:
  std::shared_ptr<void> take_handle();

  std::mutex mutex_;  ///< Guards `idle_`.
  std::vector<std::shared_ptr<void>> idle_;
};

/// The server answered and will not give what was asked for.
class Refusal : public Error {
 public:
  using Error::Error;
};

/// The server is out of reach or out of order for now.
class Outage : public Error {
 public:
  using Error::Error;
};

struct Download {
  std::string url;
  std::filesystem::path file;
  std::string sha256;  ///< In hexadecimal. Without it, only this call's own attempts are resumed.
  std::string bearer;
};

/// Fetches the file unless it is there, with progress and retries. It appears whole and checked or
/// not at all; an interrupted download resumes, and two processes take turns.
void download(const Download& wanted, const Control& control);

}  // namespace rowsight
