#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "authoring/records.h"
#include "authoring/statistics.h"
#include "authoring/variants.h"
#include "authoring/writer.h"
#include "methods/remembering_model.h"
#include "util/files.h"
#include "util/waiting.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace authoring {
namespace {

constexpr int format_version = 1;
constexpr std::size_t most_questions = 20'000;
constexpr std::size_t questions_per_table = 5;
/// Their prompts share batches.
constexpr std::size_t tables_at_once = 5;
/// Further rounds in which the semantic questions may catch up, before symbolic ones stand in.
constexpr std::size_t spare_rounds = 2;

/// How many of the first `total` questions are of each sort.
std::map<Sort, std::size_t> mix_of(std::size_t total) {
  const auto share = [&](double part) {
    return static_cast<std::size_t>(std::lround(part * static_cast<double>(total)));
  };
  return {{Sort::symbolic, share(0.5)},
          {Sort::single_row, share(0.75) - share(0.5)},
          {Sort::multi_row, share(0.9) - share(0.75)},
          {Sort::unanswerable, total - share(0.9)}};
}

/// Everything follows from the seed and the model's replies. Those are kept in the folder, so a
/// resumed run goes over the same steps at once.
class Making {
 public:
  Making(Model& model, const Records& records, const GenerateOptions& options, Control& control)
      : records_(records),
        options_(options),
        replies_(model, options.out / "unfinished"),
        writer_{replies_, control, Dice(options.seed)} {}

  Figures run() {
    const auto total = options_.questions;
    const auto tables = (total + questions_per_table - 1) / questions_per_table;
    report();
    writer_.noun = noun_for(writer_, records_.about());
    while (drawn_ < tables) {
      draw_tables(std::min(tables_at_once, tables - drawn_));
      fill_up_to(mix_of(total * drawn_ / tables));
    }
    for (std::size_t round = 0; round < spare_rounds && kept() < total; ++round)
      fill_up_to(mix_of(total));
    add_from_templates(writer_, samples_, Sort::symbolic, total - kept());
    save();
    draw_tables(0);
    if (kept() == 0)
      throw Error(
          "No question could be made; the records need a category, a number, a date or free text "
          "beside another column.");
    if (kept() < total)
      writer_.control.say(fmt::format("These records gave only {} different questions.", kept()));
    return sizes_.figures(writer_.pool);
  }

 private:
  [[nodiscard]] std::size_t kept() const { return writer_.pool.questions().size(); }

  /// In place of the last ones, of which those without a question are deleted.
  void draw_tables(std::size_t count) {
    for (const auto& sample : samples_) {
      if (std::ranges::count(writer_.pool.questions(), sample.file, &Question::table) > 0) {
        sizes_.add(sample, replies_);
      } else {
        fs::remove(options_.out / sample.file);
      }
    }
    samples_.clear();
    while (samples_.size() < count) samples_.push_back(records_.draw(drawn_++));
  }

  void fill_up_to(const std::map<Sort, std::size_t>& mix) {
    const auto missing = [&](Sort sort) {
      return mix.at(sort) - std::min(mix.at(sort), writer_.pool.count(sort));
    };
    add_from_templates(writer_, samples_, Sort::symbolic, missing(Sort::symbolic));
    report();
    add_semantic(writer_, samples_,
                 {{Sort::single_row, missing(Sort::single_row)},
                  {Sort::multi_row, missing(Sort::multi_row)},
                  {Sort::unanswerable, missing(Sort::unanswerable) / 2}});
    add_from_templates(writer_, samples_, Sort::unanswerable, missing(Sort::unanswerable));
    save();
  }

  void report() const {
    writer_.control.report({"Writing questions", static_cast<std::int64_t>(kept()),
                            static_cast<std::int64_t>(options_.questions)});
  }

  void save() {
    auto questions = writer_.pool.questions();
    std::ranges::stable_sort(questions, {}, &Question::table);
    std::string lines;
    for (const auto& question : questions) lines += line_of(question, replies_.name()) + "\n";
    write_file_atomically(options_.out / "questions.jsonl", lines);
    report();
  }

  const Records& records_;
  const GenerateOptions& options_;
  RememberingModel replies_;
  Writer writer_;
  std::vector<Sample> samples_;
  std::size_t drawn_ = 0;
  Sizes sizes_;
};

void check_options(const GenerateOptions& options) {
  if (options.records.empty())
    throw UsageError("The file is missing; name the records to draw tables from.");
  if (options.out.empty())
    throw UsageError("--out is missing; name a new folder for the benchmark.");
  if (options.questions == 0 || options.questions > most_questions)
    throw UsageError(fmt::format("--questions runs from 1 to {}.", most_questions));
  if (!options.facts.empty() && !options.variants) throw UsageError("--fact needs --variants.");
  const auto is_ours = [](const fs::path& file) {
    return file.filename().string().starts_with("benchmark.");
  };
  if (fs::exists(options.out) && !fs::exists(options.out / "benchmark.json") &&
      (!fs::is_directory(options.out) ||
       !std::ranges::all_of(fs::directory_iterator(options.out), is_ours)))
    throw UsageError(fmt::format("'{}' holds other things; name a new or empty folder with --out.",
                                 options.out.string()));
}

/// The folder's benchmark.json, which is begun if there is none.
Figures manifest_for(const fs::path& file, const Figures& settings) {
  if (!fs::exists(file))
    return {{"format", "rowsight-benchmark"}, {"version", format_version}, {"settings", settings}};
  auto manifest = Figures::parse(read_file(file), nullptr, false);
  if (!manifest.is_object() || manifest["format"] != "rowsight-benchmark" ||
      manifest["version"] > format_version)
    throw Error(
        fmt::format("'{}' is damaged, or from a later release; name another folder with --out.",
                    file.string()));
  for (const auto& [name, value] : settings.items()) {
    if (manifest["settings"][name] == value) continue;
    throw UsageError(
        fmt::format("'{}' holds a benchmark with other {}; name another folder with --out.",
                    file.parent_path().string(), name));
  }
  return manifest;
}

}  // namespace
}  // namespace authoring

Statistics generate(Engine& engine, const GenerateOptions& options, Control& control) {
  using namespace authoring;
  check_options(options);
  const Records records(engine, options, control);
  make_private_dir(options.out);
  const FileLock lock(options.out / "benchmark.lock", "Waiting for another run in that folder.",
                      control);
  const auto file = options.out / "benchmark.json";
  auto manifest = manifest_for(file, {{"records", records.digest()},
                                      {"questions", options.questions},
                                      {"seed", options.seed},
                                      {"group-by", options.group_by}});
  if (!manifest.contains("statistics")) {
    auto& model = engine.model(control);
    manifest["model"] = model.name();
    write_file_atomically(file, manifest.dump(2));
    manifest["statistics"] = Making(model, records, options, control).run();
    write_file_atomically(file, manifest.dump(2));
  }
  fs::remove_all(options.out / "unfinished");
  if (options.variants) {
    std::vector<std::string> text_columns;
    for (const auto& column : records.about().columns)
      if (column.role == Role::free_text) text_columns.push_back(column.column.name);
    write_variants(engine, options, text_columns, control);
  }
  return publish(manifest["statistics"], "The benchmark in figures", options.out / "statistics.md");
}

}  // namespace rowsight
