#include "server/access.h"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <random>

#include "server/route.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight::server {
namespace {

std::string without_port(const std::string& host) {
  return host.starts_with('[') ? host.substr(1, host.find(']') - 1)
                               : host.substr(0, host.find(':'));
}

}  // namespace

bool is_loopback(const std::string& name) {
  in_addr address{};
  if (inet_pton(AF_INET, name.c_str(), &address) == 1) return ntohl(address.s_addr) >> 24 == 127;
  return ascii_lower(name) == "localhost" || name == "::1";
}

std::string random_token() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

void check_access(const Provenance& from, const std::string& token, bool wants_data) {
  // Without a token, this is what stops a site that points its own name at this machine.
  if (token.empty() && !is_loopback(without_port(from.host)))
    throw Refusal(403, "This server answers only as localhost; open the address that it printed.");
  if (!wants_data) return;
  const bool is_own_origin = from.origin.empty() || from.origin == "http://" + from.host ||
                             from.origin == "https://" + from.host;
  if (!is_own_origin || from.fetch_site == "cross-site" || from.fetch_site == "same-site")
    throw Refusal(403, "Other sites may not use this server; open the address that it printed.");
  // Digests are compared, so that the time taken tells nothing of the token.
  if (!token.empty() && sha256(from.authorization) != sha256("Bearer " + token))
    throw Refusal(401, "The token is missing or wrong; send it as 'Authorization: Bearer TOKEN'.");
}

}  // namespace rowsight::server
