#pragma once

#include <functional>
#include <vector>

#include "eval/experiment.h"
#include "eval/run_log.h"

namespace rowsight {

class Engine;

/// The attempts still to be made on one set of tables.
using Batch = std::vector<Attempt>;

/// Within a batch, one method takes all questions before the next, so that its prompts' shared
/// beginnings stay cached.
std::vector<Batch> plan_batches(const std::vector<Contest>& contests,
                                const std::vector<Attempt>& done);

/// Makes the attempts and passes each on as it ends, for as long as `on_attempt` returns true.
void ask_batch(Engine& engine, Batch batch, const std::function<bool(const Attempt&)>& on_attempt,
               Control& control);

}  // namespace rowsight
