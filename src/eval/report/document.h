#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "chart/chart.h"

namespace rowsight {

struct TextTable {
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
  std::size_t text_columns = 1;  ///< These come first; the rest hold numbers.
};

/// The table aligned with spaces, for a terminal.
std::string to_text(const TextTable& table);

/// Writes the same content as Markdown and as HTML. Every argument is plain text.
class Document {
 public:
  explicit Document(std::string title);

  void heading(int level, std::string_view text);
  void paragraph(std::string_view text);
  /// A table without rows is left out.
  void table(const TextTable& table);
  /// In the HTML only.
  void chart(const Chart& chart);
  void verbatim(std::string_view text);
  /// What follows, up to `end_fold`, is hidden until the reader clicks on the summary.
  void begin_fold(std::string_view summary);
  void end_fold();

  [[nodiscard]] const std::string& markdown() const { return markdown_; }
  [[nodiscard]] std::string html() const;

 private:
  std::string title_;
  std::string markdown_;
  std::string body_;
  std::string links_;  ///< To the second-level headings.
  int sections_ = 0;
};

}  // namespace rowsight
