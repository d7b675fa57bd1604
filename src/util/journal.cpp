#include "util/journal.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "rowsight/error.h"
#include "util/files.h"

namespace rowsight {

Journal::Journal(std::filesystem::path path) : path_(std::move(path)) {
  const int descriptor =
      ::open(path_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0) fail();
  file_.reset(fdopen(descriptor, "a"));
  if (!file_) fail();
}

bool Journal::hold(bool wait) {
  while (flock(fileno(file_.get()), LOCK_EX | (wait ? 0 : LOCK_NB)) != 0)
    if (errno != EINTR) return errno != EWOULDBLOCK;
  return true;
}

void Journal::drop_torn_line() {
  const auto whole = read_file(path_).rfind('\n') + 1;
  if (ftruncate(fileno(file_.get()), static_cast<off_t>(whole)) != 0) fail();
}

void Journal::append(const std::string& line) {
  // After a failure the file may end in part of a line, so nothing more may follow.
  auto* file = file_.get();
  if (std::ferror(file) != 0 || std::fputs((line + "\n").c_str(), file) < 0 ||
      std::fflush(file) != 0 || fsync(fileno(file)) != 0)
    fail();
}

void Journal::fail() const {
  throw Error(fmt::format("Cannot write '{}': {}.", path_.string(),
                          std::generic_category().message(errno)));
}

}  // namespace rowsight
