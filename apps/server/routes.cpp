#include "server/arguments.h"
#include "server/replies.h"

namespace rowsight::server {
namespace {

Reply list_tables(Workspace& space, Call& /*call*/) { return {contents_json(space.contents())}; }

Reply upload(Workspace& space, Call& call) {
  space.upload(call.parameters["name"], call.content, call.watcher.control);
  return list_tables(space, call);
}

Reply remove_file(Workspace& space, Call& call) {
  space.remove_file(call.parameters["id"], call.watcher.control);
  return list_tables(space, call);
}

Reply reload(Workspace& space, Call& call) {
  Body body(call);
  const auto options = body.load_options();
  body.finish();
  space.reload(options, call.watcher.control);
  return list_tables(space, call);
}

Reply table_rows(Workspace& space, Call& call) {
  auto& given = call.parameters;
  const TableView view{given["table"], given["search"], given["sort"],
                       given["descending"] == "true"};
  return {page_json(space.rows(view, window_of(call), call.watcher.control))};
}

Reply ask(Workspace& space, Call& call) {
  Body body(call);
  const auto question = body.text("question");
  const auto after = body.text("after");
  const auto options = body.ask_options();
  body.finish();
  return {turn_json(*space.ask(question, after, options, call.watcher))};
}

Reply sql(Workspace& space, Call& call) {
  Body body(call);
  const auto query = body.text("sql");
  const auto options = body.ask_options();
  body.finish();
  return {turn_json(*space.sql(query, options, call.watcher))};
}

Reply pick(Workspace& space, Call& call) {
  Body body(call);
  const auto reading = static_cast<std::size_t>(body.count("reading").value_or(0));
  body.finish();
  return {turn_json(*space.pick(call.parameters["id"], reading, call.watcher))};
}

Reply edit(Workspace& space, Call& call) {
  Body body(call);
  const auto query = body.text("sql");
  body.finish();
  return {turn_json(*space.edit(call.parameters["id"], query, call.watcher))};
}

Reply repeat(Workspace& space, Call& call) {
  Body(call).finish();
  return {turn_json(*space.repeat(call.parameters["id"], call.watcher))};
}

Reply answer(Workspace& space, Call& call) {
  return {turn_json(*space.turn(call.parameters["id"]))};
}

Reply answer_rows(Workspace& space, Call& call) {
  return {page_json(page_of(space.turn(call.parameters["id"])->answer.result, window_of(call)))};
}

Reply evidence(Workspace& space, Call& call) {
  const auto turn = space.turn(call.parameters["id"]);
  return {evidence_json(*turn, space.evidence_verdicts(*turn, call.watcher.control))};
}

Reply verdicts(Workspace& space, Call& call) {
  return {
      verdicts_json(space.verdicts(*space.turn(call.parameters["id"]), call.parameters["search"],
                                   window_of(call), call.watcher.control))};
}

Reply download(Workspace& space, Call& call) {
  return {space.download(*space.turn(call.parameters["id"]), call.parameters["format"]),
          "application/octet-stream"};
}

Reply list_corrections(Workspace& space, Call& /*call*/) {
  return {corrections_json(space.corrections().list())};
}

Reply correct(Workspace& space, Call& call) {
  Body body(call);
  const RowQuestion asked{body.text("function"), body.text("question"), body.texts("labels")};
  const auto text = body.text("text");
  const auto value = body.cell("value");
  body.finish();
  return {correction_json(space.corrections().set(asked, text, value))};
}

Reply remove_correction(Workspace& space, Call& call) {
  if (space.corrections().remove(call.parameters["id"])) return {};
  throw NotFound("There is no such correction.");
}

Reply list_saved(Workspace& space, Call& /*call*/) {
  return {saved_list_json(space.saved_questions().list())};
}

Reply save(Workspace& space, Call& call) {
  Body(call).finish();
  return {saved_json(space.save(*space.turn(call.parameters["id"])))};
}

Reply run_saved(Workspace& space, Call& call) {
  Body body(call);
  const auto table = body.text("table");
  const auto options = body.ask_options();
  body.finish();
  return {turn_json(*space.run_saved(call.parameters["id"], table, options, call.watcher))};
}

Reply remove_saved(Workspace& space, Call& call) {
  if (space.saved_questions().remove(call.parameters["id"])) return {};
  throw NotFound("There is no such saved question.");
}

}  // namespace

std::vector<Route> workspace_routes(Workspace& workspace) {
  const auto on = [&](Reply (*handler)(Workspace&, Call&)) {
    return [&workspace, handler](Call& call) { return handler(workspace, call); };
  };
  constexpr bool streams = true;
  return {{"GET", "/api/tables", on(list_tables)},
          {"POST", "/api/files", on(upload)},
          {"DELETE", "/api/files/:id", on(remove_file)},
          {"POST", "/api/reload", on(reload)},
          {"GET", "/api/rows", on(table_rows)},
          {"POST", "/api/ask", on(ask), streams},
          {"POST", "/api/sql", on(sql), streams},
          {"GET", "/api/answers/:id", on(answer)},
          {"GET", "/api/answers/:id/rows", on(answer_rows)},
          {"GET", "/api/answers/:id/evidence", on(evidence)},
          {"GET", "/api/answers/:id/verdicts", on(verdicts)},
          {"GET", "/api/answers/:id/download", on(download)},
          {"POST", "/api/answers/:id/pick", on(pick), streams},
          {"POST", "/api/answers/:id/edit", on(edit), streams},
          {"POST", "/api/answers/:id/repeat", on(repeat), streams},
          {"POST", "/api/answers/:id/save", on(save)},
          {"GET", "/api/corrections", on(list_corrections)},
          {"POST", "/api/corrections", on(correct)},
          {"DELETE", "/api/corrections/:id", on(remove_correction)},
          {"GET", "/api/saved", on(list_saved)},
          {"POST", "/api/saved/:id/run", on(run_saved), streams},
          {"DELETE", "/api/saved/:id", on(remove_saved)}};
}

}  // namespace rowsight::server
