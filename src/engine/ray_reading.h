#pragma once

#include <nlohmann/json_fwd.hpp>

#include "engine/meter.h"
#include "reader/model_reader.h"
#include "rowsight/engine.h"

namespace rowsight {

/// Sends large jobs to the cluster; empty if `options` names none. `check_limits` is called before
/// each part, and may throw. `options` and `meter` must outlive the result.
ReadElsewhere ray_reading(const EngineOptions& options, Meter& meter,
                          std::function<void()> check_limits);

/// One of those parts, as an engine of the cluster does it.
nlohmann::json do_reading_job(Engine& engine, const nlohmann::json& job, Control& control);

}  // namespace rowsight
