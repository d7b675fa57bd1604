#include "table/storage/ingest.h"

#include <array>
#include <future>
#include <utility>

namespace rowsight::load {
namespace {

/// Reads each block on another thread while the one before it is being stored.
class ReadAhead {
 public:
  ReadAhead(ReadBlock read, const Control& control) : read_(std::move(read)), control_(control) {
    read_(blocks_[0]);
  }

  /// Until the second call of `next`.
  [[nodiscard]] const Block& first() const { return blocks_[0]; }

  /// `examination`, if there is one, sees every block after the first.
  const Block* next(Examination* examination) {
    if (pending_.valid()) pending_.get();
    control_.throw_if_cancelled();
    const Block& ready = blocks_[turn_];
    if (ready.size() == 0) return nullptr;
    turn_ = 1 - turn_;
    pending_ = std::async(std::launch::async, [this, examination, &coming = blocks_[turn_]] {
      if (read_(coming) && examination != nullptr) examination->see(coming);
    });
    return &ready;
  }

 private:
  ReadBlock read_;
  const Control& control_;
  std::array<Block, 2> blocks_;
  std::size_t turn_ = 0;
  std::future<void> pending_;  ///< Last, so that it is waited for before the blocks go.
};

void store_totals(const Findings& findings, const std::string& location, Store& store) {
  store.write(location, {.columns = findings.total_columns},
              [block = &findings.totals]() mutable { return std::exchange(block, nullptr); });
}

}  // namespace

std::optional<StoredTable> ingest(const Sheet& sheet, const LoadOptions& options, Store& store,
                                  bool as_files, const Control& control) {
  std::optional<Examination> examination;  // Outlives the thread of `blocks` that feeds it.
  std::optional<ReadAhead> blocks(std::in_place, sheet.open(), control);
  examination.emplace(sheet, blocks->first(), options);
  const auto next = [&] { return blocks->next(&*examination); };
  StoredTable stored{.data = store.new_location(as_files), .files = sheet.files};

  const auto guess = examination->conclude().data;
  if (!guess.columns.empty()) store.write(stored.data, guess, next);
  while (guess.columns.empty() && next() != nullptr) continue;
  blocks.reset();
  const auto findings = examination->conclude();
  if (findings.data.columns.empty()) return std::nullopt;
  if (findings.data != guess) {
    blocks.emplace(sheet.open(), control);
    store.write(stored.data, findings.data, [&] { return blocks->next(nullptr); });
  }
  if (findings.totals.size() > 0) {
    store_totals(findings, stored.totals = store.new_location(as_files), store);
  }

  auto& table = stored.table;
  table = {.name = sheet.name,
           .caption = findings.caption,
           .rows = findings.rows,
           .total_rows = std::ssize(findings.totals),
           .notices = sheet.notices};
  table.notices.insert(table.notices.end(), findings.notices.begin(), findings.notices.end());
  for (const auto& column : findings.data.columns) table.columns.push_back({column.name, ""});
  return stored;
}

}  // namespace rowsight::load
