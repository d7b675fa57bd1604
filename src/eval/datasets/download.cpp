#include "eval/datasets/download.h"

#include <fmt/format.h>

#include <map>

#include "eval/datasets/unzip.h"
#include "model/http.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

struct Part {
  std::string address;                ///< Below the host.
  std::string target;                 ///< A file, or the folder that receives an archive.
  std::vector<std::string> unpacked;  ///< For an archive, the folders that are needed.
};

struct Home {
  std::string host;
  std::string terms;
  std::vector<Part> parts;
};

const std::map<std::string, Home>& homes() {
  static const std::string github = "https://github.com";
  static const std::string hitab =
      "/microsoft/HiTab/raw/e04267b2ce641163dfafd907c46afd378a8f40ac/data/";
  static const std::map<std::string, Home> known = {
      {"wikitq",
       {github,
        "Pasupat and Liang, 2015; CC BY-SA 4.0",
        {{"/ppasupat/WikiTableQuestions/archive/7d455a5a707b96341ef72aff9428749d443d8aa9.zip",
          "",
          {"csv/", "data/", "misc/", "tagged/data/"}}}}},
      {"tabfact",
       {github,
        "Chen and others, 2020; MIT, tables CC BY-SA",
        {{"/wenhuchen/Table-Fact-Checking/archive/2ab782ba42b5808076ac91fec846473aa5315a79.zip",
          "",
          {"data/", "tokenized_data/"}}}}},
      {"hitab",
       {github,
        "Cheng and others, 2022; Computational Use of Data Agreement 1.0",
        {{hitab + "tables.zip", "data/tables", {"raw/"}},
         {hitab + "train_samples.jsonl", "data/train_samples.jsonl"},
         {hitab + "dev_samples.jsonl", "data/dev_samples.jsonl"},
         {hitab + "test_samples.jsonl", "data/test_samples.jsonl"}}}},
      {"tablebench",
       {"https://huggingface.co",
        "Wu and others, 2025; Apache 2.0",
        {{"/datasets/Multilingual-Multimodal-NLP/TableBench/resolve/main/TableBench.jsonl",
          "TableBench.jsonl"}}}}};
  return known;
}

const Home& home_of(const std::string& name) {
  if (const auto found = homes().find(name); found != homes().end()) return found->second;
  std::vector<std::string> names;
  for (const auto& [known, home] : homes()) names.push_back(known);
  throw UsageError(
      fmt::format("There is no file or public dataset '{}'; give a path, or one of {}.", name,
                  join(names, ", ")));
}

}  // namespace

fs::path download_dataset(const std::string& name, Control& control) {
  const auto& home = home_of(name);
  auto folder = user_cache_dir() / "datasets" / name;
  if (fs::exists(folder)) return folder;

  const auto mirror = environment("ROWSIGHT_DATASET_MIRROR");
  const auto host = Url::parse(mirror.empty() ? home.host : mirror);
  control.say(fmt::format("Downloading {} ({}) from {}", name, home.terms, host.shown()));
  const TempDir scratch(folder.parent_path());
  const auto draft = scratch.path() / "dataset";
  for (const auto& part : home.parts) {
    const bool archive = !part.unpacked.empty();
    const auto file = archive ? scratch.path() / (name + ".zip") : draft / part.target;
    make_private_dir(file.parent_path());
    download({.url = host.with(part.address), .file = file}, control);
    if (archive) unzip(file, part.unpacked, draft / part.target, control);
  }
  // This fails harmlessly if another process has finished first.
  std::error_code failure;
  fs::rename(draft, folder, failure);
  if (!fs::exists(folder))
    throw Error(fmt::format("Cannot create '{}': {}.", folder.string(), failure.message()));
  return folder;
}

}  // namespace rowsight
