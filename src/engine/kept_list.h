#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>

namespace rowsight {

/// Records that a user made, as `{"format": "rowsight-NAME", "version": 1, "records": [...]}` in
/// the file `NAME.json`. Each has an "id". Several processes may share the file, and one that
/// cannot be understood is left as it is.
class KeptList {
 public:
  using Record = nlohmann::json;

  KeptList(const std::filesystem::path& folder, const std::string& name)
      : file_(folder / (name + ".json")), format_("rowsight-" + name) {}

  /// Oldest first. What `visit` throws on meeting a malformed record becomes an `Error`.
  void each(const std::function<void(const Record&)>& visit) const;
  /// Adds the record, in place of one with its id.
  void put(const Record& record) const;
  bool remove(const std::string& id) const;

 private:
  bool replace(const std::string& id, const Record* record) const;

  std::filesystem::path file_;
  std::string format_;
};

}  // namespace rowsight
