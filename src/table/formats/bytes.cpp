#include "table/formats/bytes.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

#include <cerrno>
#include <system_error>

#include "table/limits.h"

namespace rowsight::load {
namespace {

constexpr std::size_t piece_bytes = 1 << 16;

std::string last_problem() { return std::generic_category().message(errno); }

}  // namespace

Bytes::Bytes(std::string content) {
  auto owned = std::make_shared<std::string>(std::move(content));
  view_ = *owned;
  owner_ = std::move(owned);
}

Bytes Bytes::map(std::FILE* file) {
  struct stat status{};
  if (fstat(fileno(file), &status) != 0) throw Error(last_problem());
  const auto size = static_cast<std::size_t>(status.st_size);
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
  if (start == MAP_FAILED) throw Error(last_problem());
  Bytes bytes;
  bytes.owner_.reset(start, [size](void* address) { munmap(address, size); });
  bytes.view_ = {static_cast<const char*>(start), size};
  bytes.mapped_ = true;
  return bytes;
}

void Bytes::release(std::size_t count) const {
  if (mapped_) madvise(owner_.get(), count, MADV_DONTNEED);
}

void ByteWriter::flush() {
  workspace_.control.throw_if_cancelled();
  if (!file_) {
    auto name = (workspace_.dir / "bytes-XXXXXX").string();
    file_.reset(fdopen(mkstemp(name.data()), "w+b"));
    if (file_) unlink(name.c_str());
  }
  if (!file_ || std::fwrite(buffer_.data(), 1, buffer_.size(), file_.get()) != buffer_.size() ||
      std::fflush(file_.get()) != 0) {
    throw Error(
        fmt::format("a working file cannot be written ({}); free some space or set "
                    "--cache-dir",
                    last_problem()));
  }
  flushed_ += buffer_.size();
  buffer_.clear();
}

Bytes ByteWriter::finish() {
  if (!file_) return Bytes(std::move(buffer_));
  flush();
  return Bytes::map(file_.get());
}

Bytes read_bytes(const std::string& path, const Workspace& workspace) {
  const File file(path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rb"),
                  std::fclose);
  if (!file) throw Error(last_problem() + "; check the path and its permissions");
  struct stat status{};
  if (path != "-" && fstat(fileno(file.get()), &status) == 0 && S_ISREG(status.st_mode) &&
      status.st_size > static_cast<off_t>(limit::megabyte)) {
    return Bytes::map(file.get());
  }
  ByteWriter content(workspace);
  std::string piece(piece_bytes, '\0');
  while (const auto count = std::fread(piece.data(), 1, piece.size(), file.get())) {
    content.append({piece.data(), count});
  }
  workspace.control.throw_if_cancelled();
  if (std::ferror(file.get()) != 0) throw Error(last_problem());
  return content.finish();
}

Bytes gunzip(const Bytes& packed, const Workspace& workspace) {
  constexpr int gzip_header = 16;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + gzip_header) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> owned(&stream, inflateEnd);
  ByteWriter content(workspace);
  std::string piece(piece_bytes, '\0');
  for (auto rest = packed.view();;) {
    const auto offered = std::min(rest.size(), piece_bytes);
    stream.next_in = reinterpret_cast<const Bytef*>(rest.data());
    stream.avail_in = offered;
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = piece.size();
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      throw Error("its gzip data is damaged or cut short; get a new copy");
    }
    rest.remove_prefix(offered - stream.avail_in);
    content.append({piece.data(), piece.size() - stream.avail_out});
    limit::check_expansion(packed.view().size() - rest.size(), content.size());
    if (status == Z_OK) continue;
    if (rest.find_first_not_of('\0') == std::string_view::npos) return content.finish();
    inflateReset(&stream);  // Another member follows, as after `cat a.gz b.gz`.
  }
}

}  // namespace rowsight::load
