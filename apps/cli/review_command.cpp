#include "rowsight/review.h"
#include "serving.h"

namespace rowsight::cli {

void add_review_command(Command& program, Invocation& run) {
  struct Arguments {
    std::filesystem::path folder;
    server::ServerOptions server;
    bool exports = false;
  };
  const auto given = std::make_shared<Arguments>();
  auto command = program.subcommand("review", "Serve a page for reviewing a generated benchmark");
  command.usage("rowsight review DIR [OPTIONS]", "rowsight review bench");
  command.positional("DIR", &given->folder, "The folder that `rowsight generate` wrote");
  command.flag("--export", given->exports,
               "Write DIR/accepted.jsonl and print the figures, without the page");
  add_address_options(command, given->server);
  add_cache_option(command, run);
  add_json_option(command, run);
  command.on_run([given, &run] {
    Engine engine(run.engine);
    Review review(engine, given->folder);
    if (!given->exports) return serve_page(server::review_routes(review), given->server, run);
    const auto statistics = review.export_accepted();
    run.console.print(run.json ? statistics.json + "\n" : statistics.text);
    run.control.say("Wrote " + (given->folder / "accepted.jsonl").string() + ".");
  });
}

}  // namespace rowsight::cli
