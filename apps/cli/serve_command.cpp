#include "serving.h"

namespace rowsight::cli {
namespace {

constexpr std::int64_t megabyte = 1'000'000;

struct Serving {
  std::vector<std::string> files;
  server::ServerOptions server;
  WorkspaceOptions workspace;
  int upload_megabytes = static_cast<int>(workspace.upload_bytes / megabyte);
};

void serve(Serving& serving, Invocation& run) {
  serving.workspace.load = run.load;
  serving.workspace.upload_bytes = serving.upload_megabytes * megabyte;
  Engine engine(run.engine);
  Workspace workspace(engine, serving.files, serving.workspace, run.control);
  serve_page(server::workspace_routes(workspace), serving.server, run);
}

}  // namespace

void add_serve_command(Command& program, Invocation& run) {
  auto command = program.subcommand("serve", "Serve a web page and an HTTP API for asking");
  command.usage("rowsight serve [FILE...] [OPTIONS]", "rowsight serve tickets.csv");
  const auto serving = std::make_shared<Serving>();
  command.positional("FILES", &serving->files, "The files to open; the page can add more");
  add_address_options(command, serving->server);
  command.option("--max-upload", "MB", &serving->upload_megabytes,
                 "The size of all uploads together (default: 1000)");
  command.option("--max-questions", "N", &serving->workspace.questions,
                 "How many questions may be under way at once (default: 16)");
  command.option("--embedding-model", "NAME|PATH", &run.engine.embedding_model,
                 "The model with which approximate reading compares texts");
  add_json_option(command, run);
  add_model_options(command, run);
  add_load_options(command, run);
  add_cache_option(command, run);
  command.on_run([serving, &run] { serve(*serving, run); });
}

}  // namespace rowsight::cli
