#include "options.h"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "util/text.h"

namespace rowsight::python {
namespace nb = nanobind;
namespace {

template <typename T>
bool convert(nb::handle value, T& target) {
  const bool negative = PyNumber_Check(value.ptr()) != 0 && PyFloat_AsDouble(value.ptr()) < 0;
  return nb::try_cast(value, target) && !negative;
}

bool convert(nb::handle value, std::string& target) {
  std::filesystem::path path;
  if (!nb::try_cast(value, path)) return false;
  target = path;
  return true;
}

/// One text stands for a list of one.
bool convert(nb::handle value, std::vector<std::string>& target) {
  if (!nb::isinstance<nb::list>(value) && !nb::isinstance<nb::tuple>(value))
    return convert(value, target.emplace_back());
  for (const auto item : value)
    if (!convert(item, target.emplace_back())) return false;
  return true;
}

class Keywords {
 public:
  explicit Keywords(const nb::dict& given) : given_(given) {}

  template <typename T>
  Keywords& take(const char* name, T& target) {
    known_.emplace_back(name);
    if (!given_.contains(name)) return *this;
    if (const nb::object value = given_[name]; !value.is_none() && !convert(value, target))
      throw UsageError(std::string(name) + " cannot be " + nb::repr(value).c_str() + ".");
    return *this;
  }

  void refuse_others() const {
    for (const auto key : given_.keys()) {
      const auto name = nb::cast<std::string>(key);
      if (std::ranges::count(known_, name) == 0)
        throw UsageError("There is no option '" + name + "' here" + did_you_mean(name, known_));
    }
  }

 private:
  const nb::dict& given_;
  std::vector<std::string> known_;
};

}  // namespace

EngineOptions engine_options(const nb::dict& given) {
  EngineOptions options{
      .ray = {.python = nb::cast<std::string>(nb::module_::import_("sys").attr("executable"))}};
  Keywords(given)
      .take("model", options.model.model)
      .take("endpoint", options.model.endpoints)
      .take("threads", options.model.threads)
      .take("think", options.model.thinking)
      .take("role", options.model.roles)
      .take("embedding_model", options.embedding_model)
      .take("cache_dir", options.cache_dir)
      .take("ray", options.ray.address)
      .refuse_others();
  return options;
}

LoadOptions load_options(const nb::dict& given) {
  LoadOptions options;
  Keywords(given)
      .take("sheet", options.sheet)
      .take("encoding", options.encoding)
      .take("delimiter", options.delimiter)
      .take("header_row", options.header_row)
      .take("header_depth", options.header_depth)
      .take("last_row", options.last_row)
      .take("totals", options.totals)
      .take("decimal", options.decimal)
      .take("dates", options.dates)
      .take("text", options.text_columns)
      .take("memory_limit", options.memory_limit)
      .refuse_others();
  return options;
}

AskOptions ask_options(const nb::dict& given) {
  AskOptions options;
  Keywords(given)
      .take("method", options.method)
      .take("trace", options.trace)
      .take("evidence", options.evidence)
      .take("corrections", options.corrections)
      .take("max_rows", options.limits.rows)
      .take("max_tokens", options.limits.tokens)
      .take("timeout", options.limits.seconds)
      .take("approximate", options.shortcuts.approximate)
      .take("agreement", options.shortcuts.agreement)
      .take("confidence", options.shortcuts.confidence)
      .take("seed", options.shortcuts.seed)
      .take("candidates", options.shortcuts.candidates)
      .refuse_others();
  return options;
}

EvalOptions eval_options(const nb::dict& given) {
  EvalOptions options;
  Keywords(given)
      .take("datasets", options.datasets)
      .take("method", options.methods)
      .take("experiment", options.experiment)
      .take("sample", options.selection.sample)
      .take("seed", options.selection.seed)
      .take("skip", options.selection.skip)
      .take("every", options.selection.every)
      .take("offset", options.selection.offset)
      .take("only", options.selection.only)
      .take("exclude", options.selection.exclude)
      .take("scale", options.scale)
      .take("log", options.log)
      .take("parallel", options.parallel)
      .take("raw_layout", options.raw_layout)
      .refuse_others();
  return options;
}

}  // namespace rowsight::python
