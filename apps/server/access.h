#pragma once

#include <string>

namespace rowsight::server {

/// The headers that tell where a request comes from; empty when not sent.
struct Provenance {
  std::string host;
  std::string origin;
  std::string fetch_site;
  std::string authorization;
};

/// Whether the name or address, without port or brackets, can only mean this machine.
bool is_loopback(const std::string& name);
std::string random_token();

/// Throws a `Refusal` unless the request may be answered. The page's own files hold no data, so
/// they need no token and may be linked to.
void check_access(const Provenance& from, const std::string& token, bool wants_data);

}  // namespace rowsight::server
