#include "engine/ray_reading.h"

#include <algorithm>

#include "engine/cache.h"
#include "engine/ray.h"
#include "reader/examiner.h"

namespace rowsight {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ReadTask, kind, question, labels)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reading, error, probability, text, number)

namespace {

using nlohmann::json;

/// Less is read here in the time that the cluster's engines take to start.
constexpr std::size_t least_bytes = 8'000;
/// Parts are small, so that all engines end together and a lost one costs little.
constexpr std::size_t wanted_parts = 256;
constexpr std::size_t least_part_bytes = 2'000;

std::size_t bytes_in(Passages texts) {
  std::size_t bytes = 0;
  for (const auto text : texts) bytes += text.size();
  return bytes;
}

std::vector<Passages> parts_of(Passages texts) {
  const auto size = std::max(bytes_in(texts) / wanted_parts, least_part_bytes);
  std::vector<Passages> parts;
  while (!texts.empty()) {
    std::size_t count = 0;
    for (std::size_t bytes = 0; count < texts.size() && bytes < size; ++count)
      bytes += texts[count].size();
    parts.push_back(texts.first(count));
    texts = texts.subspan(count);
  }
  return parts;
}

}  // namespace

ReadElsewhere ray_reading(const EngineOptions& options, Meter& meter,
                          std::function<void()> check_limits) {
  if (options.ray.address.empty()) return {};
  return [&options, &meter, check_limits = std::move(check_limits)](
             const ReadTask& task, Passages texts, const KeepReadings& keep, Control& control) {
    if (bytes_in(texts) < least_bytes) return false;
    check_limits();
    const auto parts = parts_of(texts);
    std::vector<json> jobs;
    jobs.reserve(parts.size());
    for (const auto part : parts)
      jobs.push_back({{"read", task}, {"texts", part}, {"model", meter.usage().model}});
    Progress progress{.task = "Reading rows", .total = std::ssize(texts)};
    control.report(progress);
    const auto take = [&](std::size_t place, const json& result) {
      keep(parts[place], result.at("readings"));
      meter.add({.calls = result.at("calls"),
                 .prompt_tokens = result.at("prompt_tokens"),
                 .generated_tokens = result.at("generated_tokens")});
      progress.done += std::ssize(parts[place]);
      control.report(progress);
      if (progress.done < progress.total) check_limits();
    };
    run_on_ray(options, jobs, take, control);
    return true;
  };
}

json do_reading_job(Engine& engine, const json& job, Control& control) {
  Meter meter(nullptr);
  MeteredModel model([&]() -> Model& { return engine.model(control); }, meter);
  const auto readings =
      make_model_reader(model, own_cache_dir(engine.options().cache_dir))
          ->read(job.at("read"), job.at("texts").get<std::vector<std::string>>(), control);
  const auto usage = meter.usage();
  return {{"readings", readings},
          {"calls", usage.calls},
          {"prompt_tokens", usage.prompt_tokens},
          {"generated_tokens", usage.generated_tokens}};
}

}  // namespace rowsight
