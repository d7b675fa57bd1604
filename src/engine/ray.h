#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <span>

#include "rowsight/engine.h"

/// nlohmann_json 3.12.0 cannot read an optional.
template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& to, const std::optional<T>& from) { to = from ? json(*from) : json(); }
  static void from_json(const json& from, std::optional<T>& to) {
    to = from.is_null() ? std::nullopt : std::optional(from.get<T>());
  }
};

namespace rowsight {

/// Has the engines of the cluster that `options` names do the jobs, each of which has its model's
/// name as "model", and passes on each result once, with its job's place, in any order. Whatever
/// ends the call also ends the work.
void run_on_ray(const EngineOptions& options, std::span<const nlohmann::json> jobs,
                const std::function<void(std::size_t, const nlohmann::json&)>& on_result,
                const Control& control);

/// The options of a cluster's engine, from the settings that `run_on_ray` wrote.
EngineOptions worker_options(const nlohmann::json& settings);

}  // namespace rowsight
