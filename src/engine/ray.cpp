// Ray has only a Python interface, so python/rowsight/_ray.py drives it, in a process of its own.
// It takes a folder with `settings` and `N.job`, writes `N.result`, and prints a mark for each.
#include "engine/ray.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/cache.h"
#include "util/files.h"
#include "util/process.h"
#include "util/text.h"

namespace rowsight {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ModelOptions, model, endpoints, threads, thinking, roles)

namespace {

using nlohmann::json;

constexpr std::string_view done_mark = "rowsight-done ";
constexpr std::string_view failure_mark = "rowsight-failed ";

std::string python_of(const RayOptions& ray) {
  const auto named = ray.python.empty() ? environment("ROWSIGHT_PYTHON") : ray.python;
  return named.empty() ? "python3" : named;
}

std::optional<std::string> after(const std::string& line, std::string_view mark) {
  const auto at = line.find(mark);
  return at == std::string::npos ? std::nullopt : std::optional(line.substr(at + mark.size()));
}

}  // namespace

void run_on_ray(const EngineOptions& options, std::span<const json> jobs,
                const std::function<void(std::size_t, const json&)>& on_result,
                const Control& control) {
  const TempDir folder(std::filesystem::absolute(own_cache_dir(options.cache_dir)) / "work");
  const auto file = [&](std::size_t place, std::string_view kind) {
    return folder.path() / fmt::format("{}.{}", place, kind);
  };
  const json settings = {{"address", options.ray.address},
                         {"model", options.model},
                         {"cache_dir", options.cache_dir.string()},
                         {"embedding_model", options.embedding_model}};
  write_file_atomically(folder.path() / "settings", settings.dump());
  for (std::size_t i = 0; i < jobs.size(); ++i)
    write_file_atomically(file(i, "job"), jobs[i].dump());

  std::vector<bool> done(jobs.size());
  const auto python = python_of(options.ray);
  auto failure = fmt::format("{} cannot run it; install rowsight[ray] with pip", python);
  const auto on_line = [&](const std::string& line) {
    if (const auto cause = after(line, failure_mark)) failure = *cause;
    const auto number = after(line, done_mark);
    if (!number) return;
    const auto place = std::stoul(*number);
    if (done.at(place)) return;  // Ray may do a job again when it loses a node.
    done[place] = true;
    const auto result = json::parse(read_file(file(place, "result")));
    if (result.contains("error")) throw Error(result["error"].get<std::string>());
    on_result(place, result);
  };
  run_program({python, "-P", "-m", "rowsight._ray", folder.path()}, on_line, control);
  if (std::ranges::count(done, false) > 0)
    throw Error(fmt::format("The work on Ray failed: {}.", abbreviate(failure, 300)));
}

EngineOptions worker_options(const json& settings) {
  return {.model = settings.at("model"),
          .cache_dir = settings.at("cache_dir").get<std::string>(),
          .embedding_model = settings.at("embedding_model")};
}

}  // namespace rowsight
