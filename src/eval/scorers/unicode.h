#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rowsight {

/// A regular expression in ICU's syntax, over UTF-8. Safe to use from several threads.
class Pattern {
 public:
  explicit Pattern(std::string_view expression);
  ~Pattern();

  /// Replaces every match; `$1` in the replacement is the first group.
  [[nodiscard]] std::string replace(std::string_view text, std::string_view replacement) const;
  /// If the whole text matches, that text followed by its groups.
  [[nodiscard]] std::optional<std::vector<std::string>> match(std::string_view text) const;

 private:
  struct Compiled;
  std::unique_ptr<Compiled> compiled_;
};

/// Normalisation form KD.
std::string decompose(std::string_view text);
/// Character by character, with no regard to context.
std::string lower(std::string_view text);
/// The pieces between runs of white space.
std::vector<std::string> words(std::string_view text);
/// The value of a text that is one decimal number, such as "-5", ".5" or "1e3", and white space.
std::optional<long double> plain_number(std::string_view text);

}  // namespace rowsight
