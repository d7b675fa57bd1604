#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// What a model's folder or hub repository holds, and which of it is needed.

namespace rowsight {

/// `owner/name[:quant]`.
struct HubName {
  std::string repository;
  std::string quant;  ///< In capitals; empty when not given.

  static std::optional<HubName> parse(const std::string& text);
};

struct RepositoryFile {
  std::string path;  ///< Relative.
  std::int64_t bytes = 0;
  std::string sha256;  ///< Empty when unknown.
};

/// A model that is to read pictures needs its projector as well as its weights.
enum class Sight : std::uint8_t { unneeded, needed };

/// The files that make up one model.
struct FileSelection {
  std::string quant;
  bool usual = false;  ///< Whether it is what the name stands for without `:quant`.
  bool needs_conversion = false;
  /// A GGUF file or its parts in order; else weights and settings, but never code or pickles.
  /// A projector's GGUF file comes last.
  std::vector<RepositoryFile> files;

  [[nodiscard]] std::int64_t bytes() const;
};

/// Prefers GGUF files to safetensors. An empty `quant` means the usual one. `name` is for messages.
FileSelection select_files(std::vector<RepositoryFile> files, const std::string& quant,
                           const std::string& name, Sight sight = Sight::unneeded);

bool is_projector(const RepositoryFile& file);
/// The GGUF file that lets the model see. Throws if there is none, or they are of several models.
RepositoryFile select_projector(const std::vector<RepositoryFile>& files, const std::string& name);

/// The files in the folder and in the folders directly below it.
std::vector<RepositoryFile> list_folder(const std::filesystem::path& folder);

}  // namespace rowsight
