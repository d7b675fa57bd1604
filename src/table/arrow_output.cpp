#include <cerrno>

#include "rowsight/arrow.h"
#include "table/arrow_abi.h"
#include "table/typed_rows.h"

namespace rowsight {
namespace {

/// What a stream of rows owns.
class Producer {
 public:
  explicit Producer(const Rows& rows) {
    const auto query = store_typed(database_, rows);
    if (duckdb_query(database_.connection(), query.c_str(), owned_.get()) == DuckDBError)
      throw SqlError(duckdb_result_error(owned_.get()));
    options_.reset(duckdb_result_get_arrow_options(owned_.get()));
  }

  int schema(ArrowSchema* out) {
    std::vector<DuckType> owned_types;
    std::vector<duckdb_logical_type> types;
    std::vector<const char*> names;
    for (idx_t i = 0; i < duckdb_column_count(&result_); ++i) {
      types.push_back(owned_types.emplace_back(duckdb_column_logical_type(&result_, i)).get());
      names.push_back(duckdb_column_name(&result_, i));
    }
    return code_of(
        duckdb_to_arrow_schema(options_.get(), types.data(), names.data(), types.size(), out));
  }

  int next(ArrowArray* out) {
    *out = {};
    const DuckChunk chunk(duckdb_fetch_chunk(result_));
    return chunk ? code_of(duckdb_data_chunk_to_arrow(options_.get(), chunk.get(), out)) : 0;
  }

  [[nodiscard]] const char* last_error() const { return duckdb_error_data_message(error_.get()); }

 private:
  int code_of(duckdb_error_data error) {
    error_.reset(error);
    return duckdb_error_data_has_error(error) ? EINVAL : 0;
  }

  Database database_;
  duckdb_result result_{};
  std::unique_ptr<duckdb_result, decltype(&duckdb_destroy_result)> owned_{&result_,
                                                                          duckdb_destroy_result};
  DuckHandle<duckdb_arrow_options, duckdb_destroy_arrow_options> options_;
  DuckHandle<duckdb_error_data, duckdb_destroy_error_data> error_;
};

Producer& producer(ArrowArrayStream* stream) {
  return *static_cast<Producer*>(stream->private_data);
}

}  // namespace

ArrowArrayStream* to_arrow(const Rows& rows) {
  if (rows.columns.empty()) throw Error("This answer has no table; its text says why.");
  return new ArrowArrayStream{
      .get_schema = [](ArrowArrayStream* self,
                       ArrowSchema* out) { return producer(self).schema(out); },
      .get_next = [](ArrowArrayStream* self, ArrowArray* out) { return producer(self).next(out); },
      .get_last_error = [](ArrowArrayStream* self) { return producer(self).last_error(); },
      .release =
          [](ArrowArrayStream* self) {
            delete &producer(self);
            self->release = nullptr;
          },
      .private_data = new Producer(rows)};
}

void free_arrow(ArrowArrayStream* stream) {
  if (stream->release != nullptr) stream->release(stream);
  delete stream;
}

}  // namespace rowsight
