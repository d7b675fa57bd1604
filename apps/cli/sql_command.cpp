#include "answering.h"

namespace rowsight::cli {

void add_sql_command(Command& program, Invocation& run) {
  auto command = program.subcommand("sql", "Run one SELECT, which may use the ai_* functions");
  command.usage(
      "rowsight sql FILE... QUERY [OPTIONS]",
      "rowsight sql tickets.csv \"FROM t WHERE ai_filter(body, 'Is the customer angry?')\"");
  const auto answering = std::make_shared<Answering>(command, run, "query");
  command.ignore("--method");
  command.on_run([answering] {
    answering->options.evidence = answering->prints_json();
    answering->print(answering->answer(&Engine::sql), Answering::Detail::rows_only);
  });
}

}  // namespace rowsight::cli
