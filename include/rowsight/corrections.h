#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "rowsight/verdict.h"

namespace rowsight {

/// A user's verdict on a text. It replaces any model's, in every table that holds the text.
struct Correction {
  std::string id;  ///< As `correction_id` gives it.
  RowQuestion asked;
  std::string text_sha256;
  std::string excerpt;  ///< How the text begins.
  Value value;
};

/// The same for every correction of this text's answer to this question.
std::string correction_id(const RowQuestion& asked, std::string_view text);

/// The corrections in a data folder, which several processes and threads may share. A file that is
/// damaged or from a later release is never overwritten: every call then throws an `Error`.
class Corrections {
 public:
  explicit Corrections(std::filesystem::path data_dir) : data_dir_(std::move(data_dir)) {}

  /// Oldest first.
  [[nodiscard]] std::vector<Correction> list() const;
  /// Replaces an earlier one. Throws `UsageError` unless the function could give `value`.
  Correction set(const RowQuestion& asked, std::string_view text, const Value& value);
  /// False if there is no such correction.
  bool remove(const std::string& id);

 private:
  std::filesystem::path data_dir_;
};

}  // namespace rowsight
