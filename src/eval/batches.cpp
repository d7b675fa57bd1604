#include "eval/batches.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "model/roles.h"
#include "rowsight/engine.h"
#include "table/database.h"

namespace rowsight {
namespace {

std::string pipe_text(const Rows& table) {
  std::string text;
  for (const auto& column : table.columns) text += column.name + " | ";
  for (const auto& row : table.rows) {
    text += '\n';
    for (const auto& cell : row) text += to_text(cell) + " | ";
  }
  return text;
}

struct Loaded {
  std::shared_ptr<Tables> tables;
  std::int64_t rows = 0;
  std::int64_t tokens = 0;
  std::int64_t cells = 0;
};

class Asker {
 public:
  Asker(Engine& engine, Control& control) : engine_(engine), control_(control) {}

  void ask_all(Batch batch, const std::function<bool(const Attempt&)>& on_attempt) {
    Loaded loaded;
    const auto load_error = error_of([&] { loaded = load(batch.front().item); });
    for (auto& attempt : batch) {
      attempt.table_rows = loaded.rows;
      attempt.table_tokens = loaded.tokens;
      attempt.table_cells = loaded.cells;
      attempt.error = loaded.tables ? error_of([&] { ask(*loaded.tables, attempt); }) : load_error;
      if (!on_attempt(attempt)) return;
    }
  }

 private:
  /// Describing the tables profiles them, which so counts towards no method's time.
  Loaded load(const Item& item) {
    constexpr std::int64_t most_rows_counted = 500;
    const auto options =
        item.as_printed ? LoadOptions{.totals = "keep", .text_columns = {"*"}} : LoadOptions();
    Loaded loaded{.tables = engine_.load(item.sources(), options, control_)};
    for (const auto& table : engine_.describe(*loaded.tables)) {
      const auto query = fmt::format("FROM {} LIMIT {}", sql_name(table.name), most_rows_counted);
      const auto start = engine_.sql(*loaded.tables, query, {.evidence = false}, control_).result;
      const std::int64_t tokens = engine_.model(control_).count_tokens(pipe_text(start));
      loaded.rows += table.rows;
      loaded.cells += table.rows * std::ssize(table.columns);
      loaded.tokens += tokens * std::max(table.rows, most_rows_counted) / most_rows_counted;
    }
    return loaded;
  }

  void ask(Tables& tables, Attempt& attempt) {
    try {
      attempt.answer =
          engine_.ask(tables, attempt.item.question,
                      {.method = attempt.method, .trace = true, .corrections = false}, control_);
    } catch (const MethodFailed& failure) {
      attempt.answer = {.usage = failure.usage, .trace = failure.trace};
      throw;
    }
  }

  /// The message of a step's failure, or nothing. A model that has stopped working ends the run
  /// instead, or every remaining question would be logged as wrong.
  std::string error_of(const std::function<void()>& step) {
    try {
      control_.throw_if_cancelled();
      step();
      return {};
    } catch (const Cancelled&) {
      throw;
    } catch (const RoleFailed&) {
      throw;
    } catch (const std::exception& fault) {
      const GenerateRequest probe{.prompt = {.messages = {{"user", "Hello"}}}, .max_tokens = 1};
      const auto reply = engine_.model(control_).generate({&probe, 1}, control_).at(0);
      if (!reply.error.empty()) throw Error(reply.error);
      return fault.what();
    }
  }

  Engine& engine_;
  Control& control_;
};

}  // namespace

std::vector<Batch> plan_batches(const std::vector<Contest>& contests,
                                const std::vector<Attempt>& done) {
  std::set<std::string> finished;
  for (const auto& attempt : done) finished.insert(attempt.key());
  std::vector<Batch> batches;
  for (const auto& [dataset, methods, raw_layout] : contests) {
    std::map<std::vector<std::string>, std::size_t> places;
    for (const auto& method : methods) {
      for (const auto& item : dataset.items) {
        Attempt attempt{.dataset = dataset.name, .method = method, .item = item};
        if (finished.contains(attempt.key())) continue;
        const auto [place, added] = places.emplace(item.tables, batches.size());
        if (added) batches.emplace_back();
        batches[place->second].push_back(std::move(attempt));
      }
    }
  }
  return batches;
}

void ask_batch(Engine& engine, Batch batch, const std::function<bool(const Attempt&)>& on_attempt,
               Control& control) {
  Asker(engine, control).ask_all(std::move(batch), on_attempt);
}

}  // namespace rowsight
