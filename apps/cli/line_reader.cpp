#include "line_reader.h"

#include <histedit.h>
#include <unistd.h>

#include <clocale>
#include <iostream>

#include "rowsight/error.h"
#include "util/text.h"

namespace rowsight::cli {
namespace {

constexpr int most_remembered_lines = 1000;

const char* prompt(EditLine* /*editor*/) { return "> "; }

}  // namespace

struct LineReader::Editor {
  std::unique_ptr<History, decltype(&history_end)> lines{history_init(), history_end};
  std::unique_ptr<EditLine, decltype(&el_end)> state{el_init("rowsight", stdin, stderr, stderr),
                                                     el_end};
  std::filesystem::path file;

  template <typename Argument>
  bool tell_history(int operation, Argument argument) {
    HistEvent event{};
    return history(lines.get(), &event, operation, argument) >= 0;
  }
};

LineReader::LineReader(std::filesystem::path history_file) {
  if (isatty(STDIN_FILENO) == 0) return;
  // libedit drops every letter that the locale lacks.
  std::setlocale(LC_CTYPE, "");
  if (MB_CUR_MAX == 1) std::setlocale(LC_CTYPE, "C.UTF-8");
  // An installed copy of ncurses would look only where it was built.
  setenv("TERMINFO_DIRS", "/etc/terminfo:/lib/terminfo:/usr/share/terminfo:", 0);
  editor_ = std::make_unique<Editor>();
  editor_->file = std::move(history_file);
  editor_->tell_history(H_SETSIZE, most_remembered_lines);
  editor_->tell_history(H_SETUNIQUE, 1);
  if (const auto& file = editor_->file; !file.empty()) {
    const bool exists = std::filesystem::exists(file) && !std::filesystem::is_empty(file);
    if (!editor_->tell_history(exists ? H_LOAD : H_SAVE, file.c_str()))
      throw UsageError("Cannot keep a history in " + file.string() +
                       "; name a new file, or one that this option made.");
  }
  auto* state = editor_->state.get();
  el_set(state, EL_EDITOR, "emacs");
  el_set(state, EL_PROMPT, prompt);
  el_set(state, EL_SIGNAL, 1);
  el_set(state, EL_HIST, history, editor_->lines.get());
  el_set(state, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  el_set(state, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
  el_set(state, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
  el_source(state, nullptr);
}

LineReader::~LineReader() = default;

std::optional<std::string> LineReader::read() {
  std::string line;
  if (!editor_) return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
  int size = 0;
  const char* typed = el_gets(editor_->state.get(), &size);
  if (typed == nullptr || size <= 0) return std::nullopt;
  line = trim(typed);
  if (!line.empty()) editor_->tell_history(H_ENTER, line.c_str());
  if (!editor_->file.empty()) editor_->tell_history(H_SAVE, editor_->file.c_str());
  return line;
}

}  // namespace rowsight::cli
