#include "invocation.h"
#include "rowsight/authoring.h"

namespace rowsight::cli {

void add_generate_command(Command& program, Invocation& run) {
  const auto options = std::make_shared<GenerateOptions>();
  auto command = program.subcommand("generate", "Make a benchmark of questions from your records");
  command.usage("rowsight generate FILE --out DIR [OPTIONS]",
                "rowsight generate tickets.csv --out bench --questions 100 --seed 1");
  command.positional("FILE", &options->records, "The records to draw tables from");
  command.option("--out", "DIR", &options->out,
                 "A new folder; an unfinished benchmark there is continued");
  command.option("--questions", "N", &options->questions, "How many to make (default 100)");
  command.option("--seed", "S", &options->seed, "Choose the tables and questions (default 0)");
  command.option("--group-by", "COLUMN,...", &options->group_by,
                 "Draw each table from records that share these; repeatable");
  command.flag("--variants", options->variants,
               "Also make structured and unstructured tables; the model reads every row");
  command.option("--fact", "QUESTION", &options->facts,
                 "A further column for the structured tables; repeatable");
  add_model_options(command, run);
  add_load_options(command, run);
  add_cache_option(command, run);
  add_json_option(command, run);
  command.on_run([options, &run] {
    options->load = run.load;
    Engine engine(run.engine);
    const auto statistics = generate(engine, *options, run.control);
    run.console.print(run.json ? statistics.json + "\n" : statistics.text);
    run.control.say("The questions are in " + (options->out / "questions.jsonl").string() + ".");
  });
}

}  // namespace rowsight::cli
