#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <fstream>
#include <utility>

#include "model/http.h"
#include "util/text.h"
#include "util/waiting.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

using Clock = std::chrono::steady_clock;

constexpr int max_fruitless_attempts = 4;
constexpr double stall_seconds = 120;
constexpr long partial_content = 206;
constexpr long nothing_left = 416;

std::string file_sha256(const fs::path& path, const Control& control) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> hash(EVP_MD_CTX_new(),
                                                                     EVP_MD_CTX_free);
  EVP_DigestInit(hash.get(), EVP_sha256());
  std::ifstream file(path, std::ios::binary);
  std::vector<char> block(1 << 20);
  while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
    control.throw_if_cancelled();
    EVP_DigestUpdate(hash.get(), block.data(), file.gcount());
  }
  std::array<unsigned char, 32> digest{};
  EVP_DigestFinal(hash.get(), digest.data(), nullptr);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::int64_t size_of(const fs::path& path) {
  return fs::exists(path) ? static_cast<std::int64_t>(fs::file_size(path)) : 0;
}

/// Adds one reply's body to the partial file, and reports progress.
class PartWriter {
 public:
  PartWriter(fs::path part, const Control& control)
      : part_(std::move(part)),
        control_(control),
        progress_{.task = "Downloading " + part_.stem().string()} {
    open(std::ios::app);
  }

  void write(std::string_view piece, long status, std::int64_t length) {
    if (received_ == 0) begin(status, length);
    if (!(file_ << piece).flush()) fail();
    received_ += std::ssize(piece);
    progress_.done += std::ssize(piece);
    const auto elapsed = std::chrono::duration<double>(Clock::now() - start_).count();
    if (elapsed < next_report_ && progress_.done != progress_.total) return;
    next_report_ = elapsed + 0.1;
    if (length > 0 && elapsed > 1)
      progress_.seconds_left =
          elapsed * static_cast<double>(length - received_) / static_cast<double>(received_);
    control_.report(progress_);
  }

 private:
  void open(std::ios::openmode mode) {
    file_ = std::ofstream(part_, std::ios::binary | mode);
    if (!file_) fail();
  }

  void begin(long status, std::int64_t length) {
    if (status != partial_content) open(std::ios::trunc);
    progress_.done = size_of(part_);
    progress_.total = length < 0 ? 0 : progress_.done + length;
    if (std::cmp_greater(length, fs::space(part_).available)) fail(ENOSPC);
  }

  [[noreturn]] void fail(int code = errno) const {
    throw Error(fmt::format("Cannot write '{}' ({}); mend that and run the command again.",
                            part_.string(), std::generic_category().message(code)));
  }

  fs::path part_;
  const Control& control_;
  Progress progress_;
  std::ofstream file_;
  Clock::time_point start_ = Clock::now();
  double next_report_ = 0;
  std::int64_t received_ = 0;
};

void complete(const fs::path& part, const Download& wanted, const Control& control) {
  HttpClient client;
  const auto address = Url::parse(wanted.url).shown();
  auto furthest = size_of(part);
  for (int fruitless = 0;;) {
    PartWriter writer(part, control);
    const auto response = client.send({.url = wanted.url,
                                       .bearer = wanted.bearer,
                                       .timeout = stall_seconds,
                                       .offset = size_of(part),
                                       .sink = std::bind_front(&PartWriter::write, &writer)},
                                      control);
    if (response.ok() || response.status == nothing_left) return;
    if (!response.transient())
      throw Refusal(fmt::format("The server refuses {} ({}); check the name and your access to it.",
                                address, response.outcome()));
    fruitless = size_of(part) > furthest ? 0 : fruitless + 1;
    furthest = std::max(furthest, size_of(part));
    if (fruitless == max_fruitless_attempts || response.retry_after > stall_seconds)
      throw Outage(fmt::format(
          "Cannot download {} ({}); check the network and run the command again to resume.",
          address, response.outcome()));
    pause(std::max(response.retry_after, 0.25 * (1 << fruitless)), control);
  }
}

}  // namespace

void download(const Download& wanted, const Control& control) {
  if (fs::exists(wanted.file)) return;
  const auto name = wanted.file.filename().string();
  const FileLock lock(wanted.file.string() + ".lock",
                      fmt::format("Waiting for another download of {}.", name), control);
  if (fs::exists(wanted.file)) return;

  const fs::path part = wanted.file.string() + ".part";
  if (wanted.sha256.empty()) fs::remove(part);
  // What an earlier run left may belong to an older version of the file: that earns a fresh start.
  for (bool resumed = size_of(part) > 0;; resumed = false) {
    complete(part, wanted, control);
    if (wanted.sha256.empty() || file_sha256(part, control) == ascii_lower(wanted.sha256)) break;
    fs::remove(part);
    if (!resumed)
      throw Error(fmt::format(
          "{} arrived with the wrong checksum and was deleted; run the command again.", name));
  }
  fs::rename(part, wanted.file);
  fs::remove(wanted.file.string() + ".lock");
}

}  // namespace rowsight
