#include "util/waiting.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include "util/files.h"

namespace rowsight {

void pause(double seconds, const Control& control) {
  using Clock = std::chrono::steady_clock;
  const auto end = Clock::now() + std::chrono::duration<double>(seconds);
  for (; Clock::now() < end; std::this_thread::sleep_for(std::chrono::milliseconds(10)))
    control.throw_if_cancelled();
}

FileLock::FileLock(const std::filesystem::path& file) {
  make_private_dir(file.parent_path());
  descriptor_ = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor_ >= 0) return;
  throw Error(fmt::format("Cannot write in '{}': {}.", file.parent_path().string(),
                          std::generic_category().message(errno)));
}

FileLock::FileLock(const std::filesystem::path& file, const std::string& waiting,
                   const Control& control)
    : FileLock(file) {
  const auto busy = [&] {
    return flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  };
  if (!busy()) return;
  control.say(waiting);
  while (busy()) pause(0.1, control);
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace rowsight
