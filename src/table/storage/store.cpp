#include "table/storage/store.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "table/storage/vectors.h"

namespace rowsight::load {

/// What the table function `incoming_rows()` reads from during a write.
struct Store::Feed {
  const Selection* selection = nullptr;
  const NextBlock* next = nullptr;
  const Block* block = nullptr;
  std::size_t in_block = 0;
  std::int64_t index = 0;
  std::vector<Row> rows;
  std::exception_ptr failure;

  /// Takes the next selected rows, all from one block. None are left when it takes none.
  void gather(std::size_t most) {
    rows.clear();
    while (rows.empty() && next != nullptr) {
      if (block == nullptr || in_block == block->size()) {
        block = index < selection->end ? (*next)() : nullptr;
        in_block = 0;
        if (block == nullptr) next = nullptr;
      }
      for (; block != nullptr && in_block < block->size() && rows.size() < most; ++in_block) {
        if (selection->includes(index++)) rows.push_back((*block)[in_block]);
      }
    }
  }

  void fill(duckdb_data_chunk chunk) {
    gather(duckdb_vector_size());
    idx_t column = 0;
    for (const auto& typed : selection->columns) {
      fill_vector(duckdb_data_chunk_get_vector(chunk, column++), typed, rows);
    }
    auto* lines = static_cast<std::int64_t*>(
        duckdb_vector_get_data(duckdb_data_chunk_get_vector(chunk, column)));
    for (const auto& row : rows) *lines++ = row.line;
    duckdb_data_chunk_set_size(chunk, rows.size());
  }
};

namespace {

using SharedFeed = std::shared_ptr<Store::Feed>;

void bind(duckdb_bind_info info) {
  const auto* selection = (*static_cast<SharedFeed*>(duckdb_bind_get_extra_info(info)))->selection;
  if (selection == nullptr) return duckdb_bind_set_error(info, "No table is being loaded.");
  for (std::size_t i = 0; i < selection->columns.size(); ++i) {
    duckdb_bind_add_result_column(info, fmt::format("c{}", i).c_str(),
                                  duck_type(selection->columns[i]).get());
  }
  duckdb_bind_add_result_column(info, "line", duck_type({.type = Type::bigint}).get());
}

void produce(duckdb_function_info info, duckdb_data_chunk chunk) {
  auto& feed = **static_cast<SharedFeed*>(duckdb_function_get_extra_info(info));
  try {
    feed.fill(chunk);
  } catch (...) {
    feed.failure = std::current_exception();
    duckdb_function_set_error(info, "The rows could not be read.");
  }
}

/// About a block, so that reading and writing keep pace and the writer's memory is bounded.
std::int64_t rows_per_group(const Selection& selection) {
  return std::clamp<std::int64_t>(500'000 / std::ssize(selection.columns), 2048, 61'440);
}

}  // namespace

Store::Store(Database& database) : database_(database), feed_(std::make_shared<Feed>()) {
  const DuckHandle<duckdb_table_function, duckdb_destroy_table_function> function(
      duckdb_create_table_function());
  duckdb_table_function_set_name(function.get(), "incoming_rows");
  duckdb_table_function_set_extra_info(function.get(), new SharedFeed(feed_),
                                       [](void* feed) { delete static_cast<SharedFeed*>(feed); });
  duckdb_table_function_set_bind(function.get(), bind);
  duckdb_table_function_set_init(function.get(), [](duckdb_init_info) {});
  duckdb_table_function_set_function(function.get(), produce);
  duckdb_register_table_function(database.connection(), function.get());
}

void Store::write(const std::string& location, const Selection& selection, const NextBlock& next) {
  *feed_ = {.selection = &selection, .next = &next};
  try {
    database_.query(
        is_file(location)
            ? fmt::format("COPY (FROM incoming_rows()) TO {} (COMPRESSION uncompressed, "
                          "DICTIONARY_SIZE_LIMIT 0, ROW_GROUP_SIZE {})",
                          sql_string(location), rows_per_group(selection))
            : fmt::format("CREATE OR REPLACE TABLE {} AS FROM incoming_rows()", location));
  } catch (const SqlError&) {
    if (!feed_->failure) feed_->failure = std::current_exception();
  }
  const auto failure = std::exchange(*feed_, {}).failure;
  if (failure) std::rethrow_exception(failure);
}

std::string Store::new_location(bool as_file) {
  ++locations_;
  return as_file ? (database_.scratch_dir() / fmt::format("rows{}.parquet", locations_)).string()
                 : fmt::format("stored.rows{}", locations_);
}

}  // namespace rowsight::load
