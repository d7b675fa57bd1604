#include "answering.h"

namespace rowsight::cli {

void add_ask_command(Command& program, Invocation& run) {
  auto command =
      program.subcommand("ask", "Answer a question, and show the rows behind the answer");
  command.usage("rowsight ask FILE... QUESTION [OPTIONS]",
                "rowsight ask tickets.csv \"How many customers ask for a refund?\"");
  const auto answering = std::make_shared<Answering>(command, run, "question");
  add_method_option(command, answering->options);
  command.on_run([answering] {
    answering->print(answering->answer(&Engine::ask), Answering::Detail::explained);
  });
}

}  // namespace rowsight::cli
