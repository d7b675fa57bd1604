#include "model/hub/convert.h"

#include <fmt/format.h>
#include <llama.h>

#include <map>
#include <nlohmann/json.hpp>

#include "model/embedded/weights.h"
#include "util/files.h"
#include "util/process.h"
#include "util/resources.h"
#include "util/text.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

/// The converter writes the types that have no value itself.
const std::map<std::string, std::optional<llama_ftype>> quantisations = {
    {"F32", {}},
    {"F16", {}},
    {"BF16", {}},
    {"Q8_0", {}},
    {"Q6_K", LLAMA_FTYPE_MOSTLY_Q6_K},
    {"Q5_K_M", LLAMA_FTYPE_MOSTLY_Q5_K_M},
    {"Q5_K_S", LLAMA_FTYPE_MOSTLY_Q5_K_S},
    {"Q4_K_M", LLAMA_FTYPE_MOSTLY_Q4_K_M},
    {"Q4_K_S", LLAMA_FTYPE_MOSTLY_Q4_K_S},
    {"Q4_0", LLAMA_FTYPE_MOSTLY_Q4_0},
    {"IQ4_XS", LLAMA_FTYPE_MOSTLY_IQ4_XS},
    {"Q3_K_M", LLAMA_FTYPE_MOSTLY_Q3_K_M}};

/// Shows the converter the selected files only, less the settings that point at code to run.
void stage(const fs::path& source, const FileSelection& selection, const fs::path& folder) {
  for (const auto& file : selection.files) {
    const auto original = fs::absolute(source / file.path);
    make_private_dir((folder / file.path).parent_path());
    if (!file.path.ends_with("config.json")) {
      fs::create_symlink(original, folder / file.path);
      continue;
    }
    auto settings = nlohmann::ordered_json::parse(read_file(original), nullptr, false);
    if (!settings.is_object())
      throw Error(fmt::format("'{}' is not valid JSON; repair or replace it.", original.string()));
    for (const auto* key : {"auto_map", "configuration_files"}) settings.erase(key);
    write_file_atomically(folder / file.path, settings.dump());
  }
}

void run_converter(const fs::path& work, std::vector<std::string> arguments,
                   const Control& control) {
  for (const fs::path file : {"scripts/conda.sh", "scripts/convert.sh", "src/model/converter.yml"})
    write_file_atomically(work / file.filename(), resource(file.string()));
  std::string last_line;
  const auto on_line = [&](const std::string& line) {
    constexpr std::string_view own_mark = "rowsight: ";
    if (line.starts_with(own_mark)) control.say(line.substr(own_mark.size()));
    if (!trim(line).empty()) last_line = trim(line);
  };
  arguments.insert(arguments.begin(), {"bash", work / "convert.sh", work / "converter.yml"});
  if (!run_program(std::move(arguments), on_line, control))
    throw Error(fmt::format("The model could not be converted ({}); try a GGUF version of it.",
                            abbreviate(last_line, 300)));
}

void quantise(const fs::path& source, llama_ftype type, const fs::path& target) {
  embedded::start_llama();
  auto parameters = llama_model_quantize_default_params();
  parameters.ftype = type;
  if (llama_model_quantize(source.c_str(), target.c_str(), &parameters) != 0)
    throw Error(fmt::format("The model could not be quantised; check that '{}' has free space.",
                            target.parent_path().string()));
}

}  // namespace

void check_convertible(const std::string& quant) {
  if (quantisations.contains(quant)) return;
  std::vector<std::string> names;
  names.reserve(quantisations.size());
  for (const auto& known : quantisations) names.push_back(known.first);
  throw UsageError(fmt::format("A model cannot be converted to {}; choose one of {}.", quant,
                               join(names, ", ")));
}

void convert(const fs::path& source, const FileSelection& selection, const fs::path& target,
             Sight sight, const Control& control) {
  const TempDir work(fs::absolute(target).parent_path());
  const auto model = work.path() / target.stem();
  const auto converted = work.path() / "converted.gguf";
  const auto type = quantisations.at(selection.quant);
  control.say(fmt::format("Converting the model to GGUF, {} (once).", selection.quant));
  stage(source, selection, model);
  if (sight == Sight::needed) {
    const auto projector = fs::absolute(target).replace_filename("mmproj-F16.gguf");
    run_converter(work.path(), {model, "--mmproj", "--outtype", "f16", "--outfile", projector},
                  control);
  }
  run_converter(
      work.path(),
      {model, "--outtype", type ? "f16" : ascii_lower(selection.quant), "--outfile", converted},
      control);
  if (type)
    quantise(converted, *type, target);
  else
    fs::rename(converted, target);
}

}  // namespace rowsight
