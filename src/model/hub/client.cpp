#include "model/hub/client.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "model/http.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {
namespace {

Url hub_url() {
  const auto address = environment("HF_ENDPOINT");
  return Url::parse(address.empty() ? "https://huggingface.co" : address);
}

std::string hub_token() { return std::string(trim(environment("HF_TOKEN"))); }

bool offline() {
  const auto value = ascii_lower(environment("HF_HUB_OFFLINE"));
  return value == "1" || value == "true" || value == "yes" || value == "on";
}

std::string escaped(const std::string& path) {
  std::string result;
  for (const char letter : path) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool plain =
        std::isalnum(byte) != 0 || std::string_view("/-_.").find(letter) != path.npos;
    result += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return result;
}

/// The query that fetches the next page of a long listing; empty after the last.
std::string next_page(const HttpResponse& response) {
  static const std::regex next(R"re(<[^>?]*(\?[^>]*)>;\s*rel="next")re");
  std::smatch match;
  return std::regex_search(response.link, match, next) ? match.str(1) : "";
}

[[noreturn]] void unavailable(const std::string& repository, const std::string& why) {
  throw Outage(fmt::format(
      "Cannot download {} from {} ({}); check the network, or give --model a GGUF file.",
      repository, hub_url().shown(), why));
}

std::vector<RepositoryFile> files_of(const std::string& listing) {
  using Pointer = nlohmann::json::json_pointer;
  std::vector<RepositoryFile> files;
  for (const auto& entry : nlohmann::json::parse(listing).get<std::vector<nlohmann::json>>())
    if (entry.at("type") == "file")
      files.push_back({entry.at("path"), entry.at("size"), entry.value(Pointer("/lfs/oid"), "")});
  return files;
}

}  // namespace

std::vector<RepositoryFile> list_repository(const std::string& repository, const Control& control) {
  if (offline())
    throw Outage(fmt::format(
        "{} is not on this machine and HF_HUB_OFFLINE is set; unset it for one run.", repository));
  HttpClient client;
  std::vector<RepositoryFile> files;
  auto url = hub_url();
  for (url.query = "?recursive=true"; !url.query.empty();) {
    const auto response = client.send(
        {.url = url.with("/api/models/" + repository + "/tree/main"), .bearer = hub_token()},
        control);
    if (response.transient()) unavailable(repository, response.outcome());
    if (!response.ok())
      throw Refusal(fmt::format(
          "There is no file or folder '{}', and {} refuses that name ({}); check it, or set "
          "HF_TOKEN for a private model.",
          repository, url.shown(), response.outcome()));
    try {
      std::ranges::move(files_of(response.body), std::back_inserter(files));
    } catch (const nlohmann::json::exception&) {
      unavailable(repository, "its reply is not a list of files");
    }
    url.query = next_page(response);
  }
  return files;
}

void download_files(const std::string& repository, const std::vector<RepositoryFile>& files,
                    const std::filesystem::path& folder, const Control& control) {
  for (const auto& file : files) {
    // The hub masks the checksums of a gated repository.
    const bool known = file.sha256.find('*') == std::string::npos;
    try {
      download({.url = hub_url().with("/" + repository + "/resolve/main/" + escaped(file.path)),
                .file = folder / file.path,
                .sha256 = known ? file.sha256 : "",
                .bearer = hub_token()},
               control);
    } catch (const Refusal&) {
      throw Refusal(fmt::format(
          "{} refuses the files of {}; accept the model's terms there and set HF_TOKEN.",
          hub_url().shown(), repository));
    }
  }
}

}  // namespace rowsight
