#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "model/model.h"

namespace rowsight {

struct EmbeddedOptions {
  std::filesystem::path file;  ///< A GGUF file.
  std::string name;            ///< For people; the file's stem when empty.
  /// Where states marked `Message::keep` are stored. Empty keeps them in memory only.
  std::filesystem::path state_dir;
  /// Where 8-bit copies of the weights are stored, which are faster. Empty does without them.
  std::filesystem::path converted_dir;
  int threads = 0;
  bool thinking = false;
};

/// A model run in this process by llama.cpp. The weights are loaded on first need.
std::shared_ptr<Model> open_embedded(EmbeddedOptions options);

/// Deletes the 8-bit copy of a GGUF file, which must still be there.
void remove_converted(const std::filesystem::path& file,
                      const std::filesystem::path& converted_dir);

}  // namespace rowsight
