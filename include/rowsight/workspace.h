#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rowsight/corrections.h"
#include "rowsight/engine.h"
#include "rowsight/saved_questions.h"

namespace rowsight {

/// No file, table, answer or saved question has that name, or none has it any longer.
class NotFound : public Error {
 public:
  using Error::Error;
};

/// As many questions are under way as are allowed; the same call may succeed later.
class Busy : public Error {
 public:
  using Error::Error;
};

class TooLarge : public Error {
 public:
  using Error::Error;
};

struct WorkspaceOptions {
  LoadOptions load;
  std::int64_t upload_bytes = 1'000'000'000;  ///< For all uploaded files together.
  std::size_t questions = 16;                 ///< How many may be under way at once.
};

struct WorkspaceFile {
  std::string id;
  std::string name;
  std::vector<std::string> tables;
};

struct WorkspaceContents {
  std::vector<WorkspaceFile> files;
  std::vector<TableDescription> tables;
  LoadOptions load;
};

/// Which part of a long list is wanted.
struct Window {
  std::int64_t offset = 0;
  std::int64_t limit = 100;  ///< At most 1,000.
};

/// Which rows of a table are listed, and in what order.
struct TableView {
  std::string table;
  std::string search;  ///< Only rows with a cell that holds this, whatever the case.
  std::string sort;    ///< A column; ties, and all rows if it is empty, stay in file order.
  bool descending = false;
};

struct RowPlace {
  std::int64_t row = 0;         ///< Counts data rows from 1.
  std::int64_t source_row = 0;  ///< The line or sheet row that the user sees.
};

struct Page {
  Rows rows;
  std::vector<RowPlace> places;  ///< One for each row of a table; none for those of a result.
  std::int64_t total = 0;        ///< Of the whole list.
};

/// An answer that the workspace keeps for a while, so that the user can build on it.
struct Turn {
  enum class Origin : std::uint8_t { asked, written, picked, edited, saved };

  std::string id;
  Origin origin = Origin::asked;
  std::string question;     ///< As it was put; empty for a query that the user wrote.
  std::string stand_alone;  ///< The same in words that need no earlier turn, if there are any.
  AskOptions options;
  Answer answer;
  std::vector<Rows> evidence_rows;  ///< For each of `answer.evidence`, its one whole row.
  std::string chart;                ///< As SVG; empty unless one helps.
};

struct PlacedVerdict {
  Verdict verdict;
  std::string table;  ///< Empty if the text is no whole cell, as in `ai_filter(a || b, ..)`.
  RowPlace place;     ///< Of the first row that holds the text.
};

struct VerdictPage {
  std::vector<PlacedVerdict> verdicts;
  std::int64_t total = 0;
};

/// Lets a caller watch and stop one question.
struct Watcher {
  Control control;
  std::function<void(const Verdict&)> on_verdict;  ///< As `AskOptions::on_verdict`.
};

/// Files that come and go, and the answers about them. Safe to call from several threads; a
/// question keeps the tables that it began with. The engine must outlive it.
class Workspace {
 public:
  using TurnPtr = std::shared_ptr<const Turn>;
  /// Gives a file's bytes to its argument, piece by piece.
  using Content = std::function<void(const std::function<void(std::string_view)>&)>;

  /// Loads `paths`, of which there may be none.
  Workspace(Engine& engine, const std::vector<std::string>& paths, const WorkspaceOptions& options,
            Control& control);
  ~Workspace();

  [[nodiscard]] WorkspaceContents contents() const;
  /// Keeps a private copy until it is removed or the workspace ends, in place of an earlier upload
  /// of that name. `name` may not be a path. On failure the workspace is as it was.
  void upload(const std::string& name, const Content& content, Control& control);
  /// Closes the file. Only the copy of an upload is deleted.
  void remove_file(const std::string& id, Control& control);
  /// Loads every file again, and later ones too, with other options; the memory limit stays. On
  /// failure the workspace is as it was.
  void reload(LoadOptions options, Control& control);
  Page rows(const TableView& view, Window window, Control& control);

  // Each of these gives a new turn, or throws `Busy`. Progress is reported once it is accepted.
  /// `after` is the turn that the question may follow up, or empty.
  TurnPtr ask(const std::string& question, const std::string& after, AskOptions options,
              Watcher& watcher);
  TurnPtr sql(const std::string& query, AskOptions options, Watcher& watcher);
  /// Settles on a reading: 0 is the turn's own, and its alternatives count from 1.
  TurnPtr pick(const std::string& turn, std::size_t reading, Watcher& watcher);
  TurnPtr edit(const std::string& turn, const std::string& query, Watcher& watcher);
  /// Answers again, with the tables and corrections as they are now.
  TurnPtr repeat(const std::string& turn, Watcher& watcher);
  /// `table` is as `first` in `fit_query`.
  TurnPtr run_saved(const std::string& id, const std::string& table, AskOptions options,
                    Watcher& watcher);

  [[nodiscard]] TurnPtr turn(const std::string& id) const;
  /// The verdicts that the turn's query uses now, closest calls first, on texts that hold
  /// `search`. Has nothing read.
  VerdictPage verdicts(const Turn& turn, const std::string& search, Window window,
                       Control& control);
  /// For each of the turn's evidence rows, those of the verdicts that are on its quoted cell.
  std::vector<std::vector<Verdict>> evidence_verdicts(const Turn& turn, Control& control);
  /// The result as a file. `format` is an extension that `save_rows` knows, without its dot.
  [[nodiscard]] std::string download(const Turn& turn, const std::string& format) const;
  SavedQuestion save(const Turn& turn);

  Corrections& corrections();
  SavedQuestions& saved_questions();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Part of a result.
Page page_of(const Rows& result, Window window);

}  // namespace rowsight
