#include "reader/store.h"

#include <openssl/evp.h>
#include <sqlite3.h>
#include <sys/stat.h>

#include <algorithm>
#include <numeric>

#include "util/files.h"

namespace rowsight {
namespace {

class SqliteError : public Error {
 public:
  explicit SqliteError(int code) : Error(sqlite3_errstr(code)), code_(code) {}
  /// As opposed to a passing fault, such as a lock or a full disk.
  [[nodiscard]] bool file_is_damaged() const {
    return code_ == SQLITE_CORRUPT || code_ == SQLITE_NOTADB || code_ == SQLITE_ERROR;
  }

 private:
  int code_;
};

int check(int code) {
  if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE) throw SqliteError(code);
  return code;
}

using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

void bind_key(sqlite3_stmt* statement, const Digest& task, const Digest& text) {
  sqlite3_reset(statement);
  sqlite3_bind_blob(statement, 1, task.data(), sizeof(Digest), SQLITE_STATIC);
  sqlite3_bind_blob(statement, 2, text.data(), sizeof(Digest), SQLITE_STATIC);
}

Reading reading_in(sqlite3_stmt* row) {
  Reading reading{.probability = sqlite3_column_double(row, 0)};
  if (const auto* span = sqlite3_column_text(row, 1))
    reading.text.emplace(span, span + sqlite3_column_bytes(row, 1));
  if (sqlite3_column_type(row, 2) != SQLITE_NULL) reading.number = sqlite3_column_double(row, 2);
  return reading;
}

}  // namespace

Digest digest_of(std::string_view bytes) {
  // Looking the algorithm up costs more than hashing a short text.
  static const std::unique_ptr<EVP_MD, decltype(&EVP_MD_free)> algorithm(
      EVP_MD_fetch(nullptr, "SHA256", nullptr), EVP_MD_free);
  std::array<unsigned char, EVP_MAX_MD_SIZE> whole{};
  EVP_Digest(bytes.data(), bytes.size(), whole.data(), nullptr, algorithm.get(), nullptr);
  Digest digest;
  std::copy_n(whole.begin(), digest.size(), digest.begin());
  return digest;
}

Digest digest_of_list(std::span<const std::string> list) {
  std::string all;
  for (const auto& item : list) all += std::to_string(item.size()) + ":" + item;
  return digest_of(all);
}

/// An open database. After an exception it must be dropped, which ends its transaction.
class ReadingStore::File {
 public:
  explicit File(const std::filesystem::path& path) {
    constexpr int lock_wait_ms = 10'000;
    make_private_dir(path.parent_path());
    sqlite3* opened = nullptr;
    const int code = sqlite3_open(path.c_str(), &opened);
    database_.reset(opened);
    check(code);
    chmod(path.c_str(), S_IRUSR | S_IWUSR);
    sqlite3_busy_timeout(opened, lock_wait_ms);
    execute(
        "PRAGMA synchronous = OFF;"
        "CREATE TABLE IF NOT EXISTS readings (task BLOB, text BLOB, probability REAL, span TEXT,"
        " number REAL, PRIMARY KEY (task, text)) WITHOUT ROWID");
  }

  std::vector<std::optional<Reading>> find(const Digest& task, std::span<const Digest> texts) {
    // In key order, each page of the file is read once.
    std::vector<std::size_t> order(texts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](auto i) -> const Digest& { return texts[i]; });
    std::vector<std::optional<Reading>> found(texts.size());
    const auto select =
        prepare("SELECT probability, span, number FROM readings WHERE task = ? AND text = ?");
    execute("BEGIN");
    for (const auto i : order) {
      bind_key(select.get(), task, texts[i]);
      if (check(sqlite3_step(select.get())) == SQLITE_ROW) found[i] = reading_in(select.get());
    }
    sqlite3_reset(select.get());
    execute("COMMIT");
    return found;
  }

  void save(const Digest& task, std::span<const Digest> texts, std::span<const Reading> readings) {
    const auto insert = prepare("INSERT OR REPLACE INTO readings VALUES (?, ?, ?, ?, ?)");
    auto* row = insert.get();
    execute("BEGIN IMMEDIATE");
    for (std::size_t i = 0; i < texts.size(); ++i) {
      const auto& [error, probability, span, number] = readings[i];
      if (!error.empty()) continue;
      sqlite3_clear_bindings(row);
      bind_key(row, task, texts[i]);
      sqlite3_bind_double(row, 3, probability);
      if (span) sqlite3_bind_text64(row, 4, span->data(), span->size(), SQLITE_STATIC, SQLITE_UTF8);
      if (number) sqlite3_bind_double(row, 5, *number);
      check(sqlite3_step(row));
    }
    execute("COMMIT");
  }

 private:
  void execute(const char* sql) {
    check(sqlite3_exec(database_.get(), sql, nullptr, nullptr, nullptr));
  }
  Statement prepare(const char* sql) {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(database_.get(), sql, -1, &statement, nullptr));
    return {statement, sqlite3_finalize};
  }

  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> database_{nullptr, sqlite3_close};
};

ReadingStore::ReadingStore(std::filesystem::path file) : path_(std::move(file)) {}
ReadingStore::~ReadingStore() = default;

/// Runs `action` on the file, a second time on a new file if that was damaged. False if it failed.
template <typename Action>
bool ReadingStore::with_file(Action action) {
  for (int attempt = 0; attempt < 2 && !path_.empty(); ++attempt) {
    try {
      if (!file_) file_ = std::make_unique<File>(path_);
      action(*file_);
      return true;
    } catch (const SqliteError& error) {
      file_.reset();
      if (!error.file_is_damaged()) break;
      std::error_code ignored;
      std::filesystem::remove(path_, ignored);
    } catch (const Error&) {
      break;  // The folder cannot be made.
    }
  }
  return false;
}

std::vector<std::optional<Reading>> ReadingStore::find(const Digest& task,
                                                       std::span<const Digest> texts) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::optional<Reading>> found;
  with_file([&](File& file) { found = file.find(task, texts); });
  found.resize(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (found[i]) continue;
    if (const auto kept = unsaved_.find({task, texts[i]}); kept != unsaved_.end())
      found[i] = kept->second;
  }
  return found;
}

void ReadingStore::save(const Digest& task, std::span<const Digest> texts,
                        std::span<const Reading> readings) {
  const std::scoped_lock lock(mutex_);
  const bool written = with_file([&](File& file) { file.save(task, texts, readings); });
  for (std::size_t i = 0; i < texts.size(); ++i)
    if (!written || !readings[i].error.empty()) unsaved_[{task, texts[i]}] = readings[i];
}

std::optional<Reading> ReadingStore::find(const Digest& task, std::string_view text) {
  const auto digest = digest_of(text);
  return find(task, std::span(&digest, 1)).front();
}

void ReadingStore::save(const Digest& task, std::string_view text, const Reading& reading) {
  const auto digest = digest_of(text);
  save(task, std::span(&digest, 1), std::span(&reading, 1));
}

}  // namespace rowsight
