#include "util/installation.h"

#include <dlfcn.h>
#include <fmt/format.h>

namespace rowsight {
namespace fs = std::filesystem;
namespace {

fs::path holder_of(void* function) {
  Dl_info found{};
  dladdr(function, &found);
  return found.dli_fname;
}

}  // namespace

fs::path own_binary() {
  // For a program, the loader knows only the name by which it was called.
  const auto file = holder_of(reinterpret_cast<void*>(&holder_of));
  return file.filename().string().find(".so") != std::string::npos ? file : "/proc/self/exe";
}

fs::path tools_dir() {
  static const auto library =
      fs::weakly_canonical(holder_of(reinterpret_cast<void*>(&fmt::report_error)));
  return library.parent_path().parent_path();
}

}  // namespace rowsight
