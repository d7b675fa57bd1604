// query FILE SELECT: prints the result of one query, which may use the ai_* functions.
#include <rowsight/engine.h>
#include <rowsight/render.h>

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  try {
    rowsight::Control control;
    rowsight::Engine engine({});
    const auto tables = engine.load({argv[1]}, {}, control);
    const auto answer = engine.sql(*tables, argv[2], {}, control);
    std::cout << rowsight::render_rows(answer.result, {});
  } catch (const rowsight::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
