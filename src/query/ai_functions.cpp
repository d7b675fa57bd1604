#include "query/ai_functions.h"

#include <fmt/format.h>

#include <array>
#include <functional>

#include "table/handles.h"
#include "util/text.h"

namespace rowsight {
namespace {

struct AiFunction {
  std::string_view name;
  ReadKind kind;
  duckdb_type result;
};

constexpr std::array<AiFunction, 5> ai_functions = {{
    {"ai_filter", ReadKind::filter, DUCKDB_TYPE_BOOLEAN},
    {"ai_extract", ReadKind::extract, DUCKDB_TYPE_VARCHAR},
    {"ai_number", ReadKind::number, DUCKDB_TYPE_DOUBLE},
    {"ai_classify", ReadKind::classify, DUCKDB_TYPE_VARCHAR},
    {"ai_score", ReadKind::score, DUCKDB_TYPE_DOUBLE},
}};

bool is_null(duckdb_vector vector, idx_t row) {
  return !duckdb_validity_row_is_valid(duckdb_vector_get_validity(vector), row);
}

template <typename T>
T& cell(duckdb_vector vector, idx_t row) {
  return static_cast<T*>(duckdb_vector_get_data(vector))[row];
}

std::string_view text_at(duckdb_vector vector, idx_t row) {
  auto& text = cell<duckdb_string_t>(vector, row);
  return {duckdb_string_t_data(&text), duckdb_string_t_length(text)};
}

/// Without the list's NULLs.
std::vector<std::string> texts_at(duckdb_vector vector, idx_t row) {
  const auto list = cell<duckdb_list_entry>(vector, row);
  auto* items = duckdb_list_vector_get_child(vector);
  std::vector<std::string> texts;
  for (idx_t item = list.offset; item < list.offset + list.length; ++item)
    if (!is_null(items, item)) texts.emplace_back(text_at(items, item));
  return texts;
}

void write(duckdb_vector output, idx_t row, const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    duckdb_vector_assign_string_element_len(output, row, text->data(), text->size());
  } else if (const auto* number = std::get_if<double>(&value)) {
    cell<double>(output, row) = *number;
  } else if (const auto* truth = std::get_if<bool>(&value)) {
    cell<bool>(output, row) = *truth;
  } else {
    duckdb_vector_ensure_validity_writable(output);
    duckdb_validity_set_row_invalid(duckdb_vector_get_validity(output), row);
  }
}

/// Computes one row of a function from its two arguments, neither of which is NULL.
using Body = std::function<Value(duckdb_vector first, duckdb_vector second, idx_t row)>;

void call_body(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
  const auto& body = *static_cast<Body*>(duckdb_scalar_function_get_extra_info(info));
  auto* first = duckdb_data_chunk_get_vector(input, 0);
  auto* second = duckdb_data_chunk_get_vector(input, 1);
  try {
    for (idx_t row = 0; row < duckdb_data_chunk_get_size(input); ++row) {
      const bool given = !is_null(first, row) && !is_null(second, row);
      write(output, row, given ? body(first, second, row) : Value());
    }
  } catch (const std::exception& error) {
    duckdb_scalar_function_set_error(info, error.what());
  }
}

enum class Argument : std::uint8_t { text, texts };

/// Defines NAME as a macro that casts its arguments, over a function that runs `body`.
/// Returns the macro's SQL, so that all macros can be made in one statement.
std::string define(Database& database, std::string_view name, std::array<Argument, 2> arguments,
                   duckdb_type result, Body body) {
  const DuckHandle<duckdb_scalar_function, duckdb_destroy_scalar_function> function(
      duckdb_create_scalar_function());
  const auto inner_name = fmt::format("{}call_{}", internal_prefix, name);
  duckdb_scalar_function_set_name(function.get(), inner_name.c_str());
  const DuckType text(duckdb_create_logical_type(DUCKDB_TYPE_VARCHAR));
  const DuckType texts(duckdb_create_list_type(text.get()));
  for (const auto argument : arguments)
    duckdb_scalar_function_add_parameter(function.get(),
                                         (argument == Argument::text ? text : texts).get());
  duckdb_scalar_function_set_return_type(function.get(),
                                         DuckType(duckdb_create_logical_type(result)).get());
  duckdb_scalar_function_set_special_handling(function.get());
  duckdb_scalar_function_set_extra_info(function.get(), new Body(std::move(body)),
                                        [](void* owned) { delete static_cast<Body*>(owned); });
  duckdb_scalar_function_set_function(function.get(), call_body);
  if (duckdb_register_scalar_function(database.connection(), function.get()) == DuckDBError)
    throw Error(fmt::format("DuckDB did not accept the function {}.", name));
  // `repeat` may fail, which keeps DuckDB from running the function on a Parquet column's
  // dictionary in place of its rows. A volatile function would not do: it can have no alias.
  const auto cast = [&](int i, char name) {
    return arguments[i] == Argument::text ? fmt::format("repeat({}::VARCHAR, 1)", name)
                                          : fmt::format("{}::VARCHAR[]", name);
  };
  return fmt::format("CREATE MACRO {}(a, b) AS {}({}, {});", name, inner_name, cast(0, 'a'),
                     cast(1, 'b'));
}

ReadTask task_at(const AiFunction& function, duckdb_vector second, idx_t row) {
  ReadTask task{.kind = function.kind};
  if (function.kind == ReadKind::classify) {
    task.labels = texts_at(second, row);
    if (task.labels.empty()) throw Error("ai_classify has no labels; list some, as in ['a', 'b']");
  } else {
    task.question = text_at(second, row);
    if (trim(task.question).empty())
      throw Error(fmt::format("the question of {} is empty; say what to look for", function.name));
  }
  return task;
}

template <typename T>
Value or_null(const std::optional<T>& value) {
  return value ? Value(*value) : Value();
}

Value value_of(ReadKind kind, const Reading& reading) {
  if (kind == ReadKind::filter) return reading.probability > 0.5;
  if (kind == ReadKind::score) return reading.probability;
  return kind == ReadKind::number ? or_null(reading.number) : or_null(reading.text);
}

}  // namespace

std::optional<ReadKind> read_kind(std::string_view function) {
  for (const auto& known : ai_functions)
    if (known.name == function) return known.kind;
  return std::nullopt;
}

void install_ai_functions(Database& database, const std::shared_ptr<ActiveReadings>& active) {
  std::string macros;
  for (const auto& function : ai_functions) {
    const auto look_up = [=](duckdb_vector text, duckdb_vector second, idx_t row) {
      return active->get().look_up(task_at(function, second, row), text_at(text, row));
    };
    const std::array arguments = {
        Argument::text, function.kind == ReadKind::classify ? Argument::texts : Argument::text};
    macros += define(database, function.name, arguments, function.result, [=](auto... call) {
      if (const auto reading = look_up(call...)) return value_of(function.kind, *reading);
      return function.kind == ReadKind::filter ? or_null(active->get().assumed_verdict) : Value();
    });
    macros +=
        define(database, fmt::format("{}unknown_{}", internal_prefix, function.name), arguments,
               DUCKDB_TYPE_BOOLEAN, [=](auto... call) { return !look_up(call...); });
  }
  macros += define(database, "rowsight_summary", {Argument::texts, Argument::text},
                   DUCKDB_TYPE_VARCHAR, [=](duckdb_vector texts, duckdb_vector wish, idx_t row) {
                     SummaryTask task{std::string(text_at(wish, row)), texts_at(texts, row)};
                     return task.texts.empty() ? Value()
                                               : or_null(active->get().look_up(std::move(task)));
                   });
  macros += define(database, "rowsight_pair", {Argument::text, Argument::texts},
                   DUCKDB_TYPE_VARCHAR, [=](duckdb_vector text, duckdb_vector more, idx_t row) {
                     if (const auto parts = texts_at(more, row); parts.size() == 3)
                       active->get().note_pair({.question = parts[0]}, text_at(text, row),
                                               {parts[1], parts[2]});
                     return Value(std::string(text_at(text, row)));
                   });
  database.query(macros);
}

}  // namespace rowsight
