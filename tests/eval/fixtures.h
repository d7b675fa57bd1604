#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>

#include "rowsight/control.h"
#include "util/files.h"

namespace rowsight {

inline const std::filesystem::path source_dir = ROWSIGHT_SOURCE_DIR;
/// Outside data that some tests check against. They skip when it is absent.
inline const std::filesystem::path shared_data = source_dir / "../shared/data";

/// Matches a callable that throws an `Error` whose message holds the text.
inline auto Refuses(const std::string& text) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

class InFolder : public testing::Test {
 protected:
  [[nodiscard]] std::filesystem::path at(const std::string& name) const {
    return dir_.path() / name;
  }

  std::filesystem::path put(const std::string& name, const std::string& content) {
    make_private_dir(at(name).parent_path());
    write_file_atomically(at(name), content);
    return at(name);
  }

  Control control;

 private:
  TempDir dir_;
};

}  // namespace rowsight
