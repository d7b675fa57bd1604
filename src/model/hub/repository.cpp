#include "model/hub/repository.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <regex>

#include "rowsight/error.h"
#include "util/text.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

using Files = std::vector<RepositoryFile>;

/// Below this, 4-bit weights cost a model much accuracy and save little time.
constexpr std::int64_t small_model_bytes = 1'000'000'000;

std::string capitals(std::string text) {
  for (auto& letter : text) letter = static_cast<char>(std::toupper(letter));
  return text;
}

/// Names come from a server, so they must not lead out of the folder that they are saved in.
bool is_plain_path(const std::string& path) {
  constexpr std::size_t longest = 512;
  return path.size() < longest && fs::path(path).is_relative() &&
         std::ranges::none_of(
             fs::path(path), [](const auto& part) { return part.string().starts_with('.'); });
}

/// "model-Q4_K_M" for "model-Q4_K_M-00001-of-00002.gguf".
std::string model_of(const std::string& path) {
  static const std::regex ending(R"((-\d{5}-of-\d{5})?\.gguf$)");
  return std::regex_replace(path, ending, "");
}

/// The last word of the name that names a quantisation; "GGUF" if none does.
std::string quant_of(const std::string& model) {
  static const std::regex word(
      R"((?:.*[-._/])?([IT]?Q\d(?:_[A-Z0-9]{1,3})+|B?FP?(?:16|32)|MXFP4)(?:[-._/].*)?)");
  const auto name = capitals(model);
  std::smatch match;
  return std::regex_match(name, match, word) ? match.str(1) : "GGUF";
}

/// The files of each model, by quantisation and then by the model's name.
auto gguf_models(const Files& files) {
  std::map<std::string, std::map<std::string, Files>> models;
  for (const auto& file : files)
    if (file.path.ends_with(".gguf") && !is_projector(file))
      models[quant_of(model_of(file.path))][model_of(file.path)].push_back(file);
  return models;
}

std::optional<FileSelection> select_gguf(const Files& files, std::string quant,
                                         const std::string& name) {
  const auto models = gguf_models(files);
  if (models.empty()) return std::nullopt;
  auto usual = models.size() == 1 ? models.begin()->first : "";
  for (const auto* common : {"Q4_K_M", "Q8_0", "Q4_0", "F16", "BF16"})
    if (usual.empty() && models.contains(common)) usual = common;
  if (quant.empty()) quant = usual;

  std::vector<std::string> choices;
  if (!models.contains(quant)) {
    for (const auto& model : models) choices.push_back(model.first);
    throw Error(fmt::format("{} has no {} file; choose one of {}.", name,
                            quant.empty() ? "Q4_K_M" : quant, join(choices, ", ")));
  }
  const auto& rivals = models.at(quant);
  if (rivals.size() == 1)
    return FileSelection{.quant = quant, .usual = quant == usual, .files = rivals.begin()->second};
  for (const auto& model : rivals) choices.push_back(model.second.front().path);
  throw Error(fmt::format("{} holds several models ({}); give --model the path of one file.", name,
                          abbreviate(join(choices, ", "), 200)));
}

bool is_weights(const RepositoryFile& file) {
  return file.path.starts_with("model") && file.path.ends_with(".safetensors");
}

FileSelection select_safetensors(Files files, const std::string& quant, const std::string& name) {
  static const std::regex settings(R"([^/]+\.(json|txt|model|jinja|tiktoken)|\d_\w+/config\.json)");
  std::erase_if(files, [](const auto& file) {
    return !is_weights(file) && !std::regex_match(file.path, settings);
  });
  const auto has = [&](const char* path) {
    return std::ranges::count(files, path, &RepositoryFile::path) > 0;
  };
  if (!has("config.json") || std::ranges::none_of(files, is_weights))
    throw Error(fmt::format(
        "{} holds neither a GGUF file nor safetensors with a config.json; choose another model.",
        name));
  const bool embeds = has("modules.json");
  FileSelection selection{.quant = quant, .needs_conversion = true, .files = std::move(files)};
  const auto* usual = embeds ? "F16" : selection.bytes() < small_model_bytes ? "Q8_0" : "Q4_K_M";
  if (quant.empty()) selection.quant = usual;
  selection.usual = selection.quant == usual;
  return selection;
}

}  // namespace

std::optional<HubName> HubName::parse(const std::string& text) {
  static const std::regex form(R"((\w[\w.-]{0,95}/\w[\w.-]{0,95})(?::(\w[\w-]{0,30}))?)");
  std::smatch match;
  if (text.ends_with(".gguf") || !std::regex_match(text, match, form)) return std::nullopt;
  return HubName{match.str(1), capitals(match.str(2))};
}

std::int64_t FileSelection::bytes() const {
  std::int64_t total = 0;
  for (const auto& file : files) total += file.bytes;
  return total;
}

FileSelection select_files(Files files, const std::string& quant, const std::string& name,
                           Sight sight) {
  std::erase_if(files, [](const auto& file) { return !is_plain_path(file.path); });
  std::ranges::sort(files, {}, &RepositoryFile::path);
  auto selection = select_gguf(files, quant, name);
  if (!selection) return select_safetensors(std::move(files), quant, name);
  if (sight == Sight::needed) selection->files.push_back(select_projector(files, name));
  return *selection;
}

bool is_projector(const RepositoryFile& file) {
  const auto name = ascii_lower(fs::path(file.path).filename().string());
  return name.ends_with(".gguf") && name.find("mmproj") != std::string::npos;
}

RepositoryFile select_projector(const Files& files, const std::string& name) {
  std::map<std::string, Files> projectors;
  for (const auto& file : files)
    if (is_projector(file)) projectors[quant_of(model_of(file.path))].push_back(file);
  if (projectors.empty())
    throw Error(fmt::format(
        "{} has no projector (a GGUF file with mmproj in its name); name a vision model.", name));
  auto chosen = projectors.find("F16");
  if (chosen == projectors.end()) chosen = projectors.find("Q8_0");
  const auto& rivals = (chosen == projectors.end() ? projectors.begin() : chosen)->second;
  if (rivals.size() == 1) return rivals.front();
  throw Error(fmt::format(
      "{} has the projectors of several models; keep each model in a folder of its own.", name));
}

Files list_folder(const fs::path& folder) {
  Files files;
  for (fs::recursive_directory_iterator entry(folder,
                                              fs::directory_options::skip_permission_denied);
       entry != fs::end(entry); ++entry) {
    if (entry.depth() > 0) entry.disable_recursion_pending();
    if (std::error_code unreadable; entry->is_regular_file(unreadable))
      files.push_back({entry->path().lexically_relative(folder).string(),
                       static_cast<std::int64_t>(entry->file_size())});
  }
  return files;
}

}  // namespace rowsight
