#pragma once

#include <nanobind/nanobind.h>

#include "rowsight/eval.h"

namespace rowsight::python {

// Each takes keyword arguments that are named as the command line's options, and throws
// `UsageError` for an unknown name or a value of the wrong type. None leaves the default.

EngineOptions engine_options(const nanobind::dict& given);
LoadOptions load_options(const nanobind::dict& given);
AskOptions ask_options(const nanobind::dict& given);
EvalOptions eval_options(const nanobind::dict& given);

}  // namespace rowsight::python
