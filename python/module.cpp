// rowsight._core: the public API, as the package's Python files call it. Long calls release the
// GIL.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <mutex>
#include <utility>

#include "options.h"
#include "rowsight/conversation.h"
#include "rowsight/json.h"
#include "rowsight/output.h"
#include "rowsight/render.h"
#include "rowsight/worker.h"

namespace rowsight::python {
namespace nb = nanobind;
namespace fs = std::filesystem;
namespace {

constexpr auto stream_capsule = "arrow_array_stream";
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

/// Keeps a call's progress and messages until Python's waiting thread fetches them.
class Watch {
 public:
  Watch() {
    control.on_progress = [this](const Progress& progress) {
      const std::scoped_lock lock(mutex_);
      news_.first = progress;
    };
    control.on_message = [this](const std::string& message) {
      const std::scoped_lock lock(mutex_);
      news_.second.push_back(printable(message));
    };
  }

  auto take_news() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(news_, {});
  }

  Control control;

 private:
  std::mutex mutex_;
  std::pair<Progress, std::vector<std::string>> news_;
};

/// `Tables` is opaque, so it cannot be bound itself.
struct Loaded {
  std::shared_ptr<Tables> tables;
};

nb::object cell_of(const Value& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return nb::bool_(*truth);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return nb::int_(*whole);
  if (const auto* real = std::get_if<double>(&value)) return nb::float_(*real);
  if (const auto* exact = std::get_if<Decimal>(&value))
    return nb::module_::import_("decimal").attr("Decimal")(exact->digits);
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr) return nb::none();
  return nb::steal(PyUnicode_DecodeUTF8(text->data(), std::ssize(*text), "replace"));
}

nb::list rows_of(const Answer& answer, std::size_t most) {
  nb::list rows;
  for (const auto& row : answer.result.rows) {
    if (rows.size() == most) break;
    nb::list cells;
    for (const auto& value : row) cells.append(cell_of(value));
    rows.append(cells);
  }
  return rows;
}

std::string json_without_rows(Answer& answer) {
  auto rows = std::exchange(answer.result.rows, {});
  auto json = to_json(answer);
  answer.result.rows = std::move(rows);
  return json;
}

std::vector<Source> as_sources(const std::vector<fs::path>& paths) {
  std::vector<Source> sources;
  sources.reserve(paths.size());
  for (const auto& path : paths) sources.emplace_back(path.string());
  return sources;
}

void bind_answer(nb::module_& module) {
  nb::class_<Answer>(module, "Answer")
      .def("rows", rows_of)
      .def("row_count", [](const Answer& self) { return self.result.rows.size(); })
      .def("json_without_rows", json_without_rows)
      .def("json", [](const Answer& self) { return to_json(self); })
      .def("render", [](const Answer& self,
                        std::size_t width) { return render_answer(self, {.width = width}); })
      .def("arrow",
           [](const Answer& self) {
             return nb::capsule(to_arrow(self.result), stream_capsule, [](void* stream) noexcept {
               free_arrow(static_cast<ArrowArrayStream*>(stream));
             });
           })
      .def(
          "save",
          [](const Answer& self, const fs::path& path, const std::vector<fs::path>& inputs) {
            check_output(path, as_sources(inputs));
            save_rows(self.result, path);
          },
          WithoutGil())
      .def(
          "chart",
          [](const Answer& self, const fs::path& path, const std::vector<fs::path>& inputs,
             const std::string& title, Watch& watch) {
            check_chart(path, as_sources(inputs));
            save_chart(self.result, title, path, watch.control);
          },
          WithoutGil());
}

/// Each input is a path, or a name and a capsule.
Loaded load(Engine& engine, const nb::list& given, const nb::dict& keywords, Watch& watch) {
  std::vector<std::variant<Source, ArrowTable>> inputs;
  for (const auto input : given) {
    if (fs::path path; nb::try_cast(input, path)) {
      inputs.emplace_back(Source(path.string()));
      continue;
    }
    auto* stream = PyCapsule_GetPointer(nb::object(input[1]).ptr(), stream_capsule);
    if (stream == nullptr) nb::raise_python_error();
    inputs.emplace_back(
        ArrowTable{nb::cast<std::string>(input[0]), static_cast<ArrowArrayStream*>(stream)});
  }
  const auto options = load_options(keywords);
  const nb::gil_scoped_release released;
  return {engine.load_with_arrow(inputs, options, watch.control)};
}

template <auto Call>
Answer answer(Engine& engine, const Loaded& loaded, const std::string& text,
              const nb::dict& keywords, Watch& watch) {
  const auto options = ask_options(keywords);
  const nb::gil_scoped_release released;
  return (engine.*Call)(*loaded.tables, text, options, watch.control);
}

template <auto Call>
Answer take_turn(Conversation& self, const std::string& text, const nb::dict& keywords,
                 Watch& watch) {
  const auto options = ask_options(keywords);
  const nb::gil_scoped_release released;
  return (self.*Call)(text, options, watch.control);
}

std::vector<std::string> run_eval(Engine& engine, const nb::dict& keywords, Watch& watch) {
  const auto options = eval_options(keywords);
  const nb::gil_scoped_release released;
  const auto report = make_report({evaluate(engine, options, watch.control)});
  return {report.logs.front(), report.headline, report.json, report.markdown, report.html};
}

void bind_engine(nb::module_& module) {
  const nb::class_<Loaded> tables(module, "Tables");
  nb::class_<Engine>(module, "Engine")
      .def("__init__",
           [](Engine* self, const nb::dict& keywords) {
             new (self) Engine(engine_options(keywords));
           })
      .def("load", load)
      .def("ask", answer<&Engine::ask>)
      .def("sql", answer<&Engine::sql>)
      .def(
          "describe",
          [](Engine& self, const Loaded& loaded, std::size_t width) {
            const auto described = self.describe(*loaded.tables);
            return std::pair(to_json(described), render_tables(described, {.width = width}));
          },
          WithoutGil())
      .def("evaluate", run_eval);
  nb::class_<Conversation>(module, "Conversation")
      .def(
          "__init__",
          [](Conversation* self, Engine& engine, const Loaded& loaded) {
            new (self) Conversation(engine, loaded.tables);
          },
          nb::keep_alive<1, 2>())
      .def("ask", take_turn<&Conversation::ask>)
      .def("sql", take_turn<&Conversation::sql>);
  nb::class_<Worker>(module, "Worker")
      .def(nb::init<const std::string&, int>())
      .def(
          "run",
          [](Worker& self, const std::string& job) {
            Control control;
            return self.run(job, control);
          },
          WithoutGil());
}

void bind_watch(nb::module_& module) {
  nb::class_<Progress>(module, "Progress")
      .def_ro("task", &Progress::task)
      .def_ro("done", &Progress::done)
      .def_ro("total", &Progress::total)
      .def_ro("seconds_left", &Progress::seconds_left)
      .def("__str__", [](const Progress& self) { return render_progress(self, {}); });
  nb::class_<Watch>(module, "Watch")
      .def(nb::init<>())
      .def("cancel", [](Watch& self) { self.control.cancel(); })
      .def("take_news", &Watch::take_news);
}

}  // namespace
}  // namespace rowsight::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace rowsight;
  // An engine that a script keeps to its end is no leak.
  nanobind::set_leak_warnings(false);
  module.attr("version") = ROWSIGHT_VERSION;
  const nanobind::exception<Error> error(module, "Error");
  const nanobind::exception<UsageError> usage_error(module, "UsageError", error);
  python::bind_watch(module);
  python::bind_answer(module);
  python::bind_engine(module);
}
