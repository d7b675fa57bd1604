#include <fmt/format.h>

#include "invocation.h"
#include "rowsight/models.h"

namespace rowsight::cli {
namespace {

std::string render(const ModelInfo& model) {
  return fmt::format("{} {}  ({}){}\n", model.chosen ? '*' : ' ', model.name,
                     model.file.empty() ? "not on this machine" : render_bytes(model.bytes),
                     model.note.empty() ? "" : ", because " + model.note);
}

std::string render(const std::vector<ModelInfo>& models) {
  std::string text;
  for (const auto& model : models) text += render(model);
  return text + fmt::format("\n* answers when no --model is given. Downloads are kept in {}\n",
                            models_dir().string());
}

std::string render(const ModelCheck& check) {
  return fmt::format("{} {} the self-check: {} of {} verdicts and {} of {} plans are right.\n",
                     check.model, check.passed ? "passed" : "failed", check.verdicts.right,
                     check.verdicts.asked, check.plans.right, check.plans.asked);
}

void act(const std::string& action, Invocation& run) {
  const auto print = [&](const auto& result) {
    run.console.print(run.json ? to_json(result) + "\n" : printable(render(result)));
  };
  const auto& options = run.engine.model;
  if (action == "list") return print(list_models());
  if (action == "check") {
    const auto check = check_model(options, run.control);
    run.status = check.passed ? success : failure;
    return print(check);
  }
  if (options.model.empty() || !options.endpoints.empty())
    throw UsageError(fmt::format(
        "`rowsight models {}` takes a model's name and no endpoint; see `rowsight models --help`.",
        action));
  if (action == "use") return print(use_model(options.model, run.control));
  print(remove_model(options.model, run.control));
}

}  // namespace

void add_models_command(Command& program, Invocation& run) {
  auto command = program.subcommand("models", "List, choose, check or remove models");
  command.usage("rowsight models [list | use NAME | check [NAME] | remove NAME] [OPTIONS]",
                "rowsight models use HuggingFaceTB/SmolLM2-1.7B-Instruct");
  const auto action = std::make_shared<std::string>("list");
  command.choice("ACTION", {"list", "use", "check", "remove"}, *action,
                 "use makes it the one that answers; check tries it on a few easy tasks");
  command.positional("NAME", &run.engine.model.model,
                     "As for --model; `use default` goes back to the default");
  add_json_option(command, run);
  add_model_options(command, run);
  command.on_run([action, &run] { act(*action, run); });
}

}  // namespace rowsight::cli
