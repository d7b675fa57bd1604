#include "util/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <system_error>
#include <utility>

#include "util/files.h"
#include "util/waiting.h"

extern char** environ;

namespace rowsight {
namespace {

/// Starts the program in a process group of its own, writing to `log`.
pid_t spawn(std::vector<std::string>& arguments, const std::filesystem::path& log) {
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, log.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int code = posix_spawnp(&child, argv[0], &streams, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  if (code == 0) return child;
  throw Error(fmt::format("Cannot run {} ({}); install it or put it on PATH.", arguments[0],
                          std::generic_category().message(code)));
}

}  // namespace

bool run_program(std::vector<std::string> arguments,
                 const std::function<void(const std::string& line)>& on_line,
                 const Control& control) {
  const TempDir scratch;
  const auto log = scratch.path() / "log";
  write_file_atomically(log, "");
  std::ifstream output(log);
  const auto child = spawn(arguments, log);
  int status = 0;
  try {
    std::string line;
    for (bool running = true; running; pause(0.05, control)) {
      running = waitpid(child, &status, WNOHANG) == 0;
      output.clear();
      for (std::string piece; std::getline(output, piece);) {
        line += piece;
        if (!output.eof() || !running) on_line(std::exchange(line, ""));
      }
    }
  } catch (...) {
    kill(-child, SIGKILL);
    waitpid(child, nullptr, 0);
    throw;
  }
  return status == 0;
}

}  // namespace rowsight
