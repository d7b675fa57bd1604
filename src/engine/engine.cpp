#include "rowsight/engine.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/cache.h"
#include "engine/limited_reader.h"
#include "engine/metered_roles.h"
#include "engine/shared_model.h"
#include "methods/method.h"
#include "methods/remembering_model.h"
#include "model/open.h"
#include "rowsight/render.h"
#include "table/arrow_input.h"
#include "util/files.h"
#include "util/text.h"
#include "util/waiting.h"

namespace rowsight {

class Tables {
 public:
  explicit Tables(Catalog loaded) : catalog(std::move(loaded)), queries(catalog) {}

  const Profile& profile() {
    if (!profile_) profile_ = std::make_unique<Profile>(make_profile(catalog));
    return *profile_;
  }

  std::unique_ptr<TempDir> frames;  ///< Holds the Arrow tables.
  std::timed_mutex mutex;  // Guards everything here. A request lets go of it to use a model.
  Catalog catalog;
  QueryRunner queries;
  std::set<std::string> under_way;  ///< The questions and queries that have no limit.

 private:
  std::unique_ptr<Profile> profile_;
};

namespace {

constexpr auto default_embedding_model = "sentence-transformers/all-MiniLM-L6-v2:Q8_0";
constexpr std::size_t most_question_bytes = 4000;

void check_question(const std::string& question) {
  if (trim(question).empty()) throw UsageError("The question is empty; say what you want to know.");
  if (question.size() > most_question_bytes) {
    throw UsageError(
        fmt::format("The question has {} bytes, and at most {} are accepted; shorten it.",
                    question.size(), most_question_bytes));
  }
}

/// Waits while the very same is being asked, since that will leave every reading in the cache.
/// Others wait in turn until the result ends. A request with a limit cannot afford to wait.
std::shared_ptr<void> wait_for_twin(Tables& tables, std::unique_lock<std::timed_mutex>& lock,
                                    const std::string& text, const AskOptions& options,
                                    const Control& control) {
  if (options.limits.rows || options.limits.tokens || options.limits.seconds) return nullptr;
  const auto& shortcuts = options.shortcuts;
  const auto key =
      fmt::format("{} {} {} {}\n{}", options.method, guarantee_of(shortcuts).has_value(),
                  shortcuts.seed, shortcuts.candidates.value_or(0), text);
  while (!tables.under_way.insert(key).second) {
    lock.unlock();
    pause(0.05, control);
    lock = wait_for(tables.mutex, control);
  }
  return {nullptr, [&tables, key](void*) { tables.under_way.erase(key); }};
}

/// The tables, the model and the reader as one call of `ask` or `sql` sees them, and what it
/// spends.
struct Request {
  Request(Engine& engine, ModelTurns& model_turns, ModelTurns& embedder_turns, Tables& tables,
          const std::string& text, const AskOptions& options, Control& control)
      : lock(wait_for(tables.mutex, control)),
        claim(wait_for_twin(tables, lock, text, options, control)),
        shared_model([&]() -> Model& { return engine.model(control); }, model_turns, lock),
        shared_embedder([&]() -> Model& { return engine.embedder(control); }, embedder_turns, lock),
        meter(options.trace ? &trace : nullptr),
        model([this]() -> Model& { return shared_model; }, meter),
        reader([this]() -> Model& { return shared_model; },
               [this]() -> Model& { return shared_embedder; }, meter, options, engine.options()) {}

  /// Adds the usage, the trace, and what a limit has made of the answer.
  Answer complete(Answer answer) {
    // A method that shows rows to the model without the reader counts them itself.
    const auto rows_read = reader.rows_read().value_or(answer.usage.rows_read);
    answer.usage = meter.usage();
    answer.usage.rows_read = rows_read;
    answer.trace = std::move(trace);
    if (const auto count = reader.corrections_used(); count > 0)
      answer.notices.push_back(fmt::format("This uses {} of yours in place of the model's reading.",
                                           counted(count, "correction")));
    if (!reader.stopped_by().empty()) {
      if (answer.status == Status::answered) answer.status = Status::unsure;
      answer.notices.push_back(fmt::format(
          "Reading stopped at {}; run it again to go on, since the rows already read are kept.",
          reader.stopped_by()));
    }
    return answer;
  }

  std::unique_lock<std::timed_mutex> lock;
  std::shared_ptr<void> claim;
  SharedModel shared_model;
  SharedModel shared_embedder;
  std::vector<TraceStep> trace;
  Meter meter;
  MeteredModel model;
  LimitedReader reader;
};

}  // namespace

struct Engine::State {
  explicit State(EngineOptions given)
      : options(std::move(given)),
        cache_dir(own_cache_dir(options.cache_dir)),
        model_turns({.overlap = !options.model.endpoints.empty()}) {
    if (options.data_dir.empty()) options.data_dir = user_config_dir();
  }

  EngineOptions options;
  std::filesystem::path cache_dir;
  ModelTurns model_turns;
  ModelTurns embedder_turns{{}};
  std::unique_ptr<Roles> roles = open_roles(options.model, cache_dir);
  std::timed_mutex mutex;  // Guards the models.
  std::shared_ptr<Model> model;
  std::shared_ptr<Model> embedder;
};

Engine::Engine(EngineOptions options) : Engine(std::move(options), nullptr) {}

Engine::Engine(EngineOptions options, std::shared_ptr<Model> model, std::shared_ptr<Model> embedder)
    : state_(std::make_unique<State>(std::move(options))) {
  state_->model = std::move(model);
  state_->embedder = std::move(embedder);
}

Engine::~Engine() = default;

const ModelOptions& Engine::model_options() const { return state_->options.model; }

const EngineOptions& Engine::options() const { return state_->options; }

Model& Engine::model(Control& control) {
  const auto lock = wait_for(state_->mutex, control);
  if (!state_->model) state_->model = open_model(model_options(), state_->cache_dir, control);
  return *state_->model;
}

Model& Engine::embedder(Control& control) {
  const auto lock = wait_for(state_->mutex, control);
  const auto& name = state_->options.embedding_model;
  if (!state_->embedder) {
    state_->embedder = open_model({.model = name.empty() ? default_embedding_model : name,
                                   .threads = model_options().threads},
                                  {}, control);
  }
  return *state_->embedder;
}

std::shared_ptr<Tables> Engine::load(const std::vector<Source>& sources, const LoadOptions& options,
                                     Control& control) {
  if (sources.empty()) throw UsageError("There is nothing to load; name at least one file.");
  return std::make_shared<Tables>(load_catalog(sources, options, state_->cache_dir, control));
}

std::shared_ptr<Tables> Engine::load_with_arrow(
    const std::vector<std::variant<Source, ArrowTable>>& inputs, const LoadOptions& options,
    Control& control) {
  std::unique_ptr<TempDir> frames;
  std::vector<Source> sources;
  for (const auto& input : inputs) {
    const auto* frame = std::get_if<ArrowTable>(&input);
    if (frame == nullptr) {
      sources.push_back(std::get<Source>(input));
      continue;
    }
    if (!frames)
      frames = std::make_unique<TempDir>(std::filesystem::absolute(state_->cache_dir) / "work");
    const auto folder = frames->path() / std::to_string(sources.size());
    sources.emplace_back(save_as_parquet(*frame, folder).string());
  }
  auto tables = load(sources, options, control);
  for (auto& table : tables->catalog.tables)
    if (frames && table.source.starts_with(frames->path().string())) table.source = "memory";
  tables->frames = std::move(frames);
  return tables;
}

std::vector<TableDescription> Engine::describe(Tables& tables) {
  const std::scoped_lock lock(tables.mutex);
  return tables.profile().tables;
}

Answer Engine::ask(Tables& tables, const std::string& question, const AskOptions& options,
                   Control& control) {
  return ask_by(find_method(options.method), tables, question, options, control);
}

Answer Engine::ask_by(const Method& method, Tables& tables, const std::string& question,
                      const AskOptions& options, Control& control) {
  check_question(question);
  Request request(*this, state_->model_turns, state_->embedder_turns, tables, question, options,
                  control);
  // The other methods are there to be measured, so their calls are always made.
  RememberingModel remembering(request.model, state_->cache_dir);
  Model& model = options.method == "auto" ? remembering : static_cast<Model&>(request.model);
  MethodContext context{tables.catalog,
                        tables.profile(),
                        tables.queries,
                        request.reader,
                        model,
                        control,
                        options.trace ? &request.trace : nullptr,
                        state_->cache_dir};
  MeteredRoles roles(*state_->roles, request.meter);
  context.roles = &roles;
  try {
    return request.complete(method(context, std::string(trim(question))));
  } catch (const Cancelled&) {
    throw;
  } catch (const RoleFailed&) {
    throw;
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    auto spent = request.complete({});
    throw MethodFailed(error.what(), std::move(spent.usage), std::move(spent.trace));
  }
}

Answer Engine::sql(Tables& tables, const std::string& query, const AskOptions& options,
                   Control& control) {
  if (trim(query).empty()) throw UsageError("The query is empty; write a SELECT.");
  Request request(*this, state_->model_turns, state_->embedder_turns, tables, query, options,
                  control);
  QueryOptions how{.evidence = options.evidence};
  // Even the shortest timeout leaves time to compute the bounds.
  if (options.limits.seconds) how.seconds = std::max(*options.limits.seconds, 1.0);
  return request.complete(
      answer_from(query, tables.queries.run(query, request.reader, how, control)));
}

}  // namespace rowsight
