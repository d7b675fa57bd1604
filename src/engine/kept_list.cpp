#include "engine/kept_list.h"

#include <fmt/format.h>

#include "util/files.h"
#include "util/waiting.h"

namespace rowsight {
namespace {

constexpr int version = 1;

}  // namespace

void KeptList::each(const std::function<void(const Record&)>& visit) const {
  std::error_code absent;
  if (!std::filesystem::exists(file_, absent)) return;
  const auto damaged = [&] {
    return Error(fmt::format("'{}' is damaged; repair it, or move it away to start afresh.",
                             file_.string()));
  };
  try {
    const auto whole = Record::parse(read_file(file_));
    if (whole.at("format") != format_) throw damaged();
    if (whole.at("version").get<int>() > version)
      throw Error(fmt::format("'{}' was written by a later release of rowsight; use that release.",
                              file_.string()));
    for (const auto& record : whole.at("records")) visit(record);
  } catch (const Record::exception&) {
    throw damaged();
  } catch (const UsageError&) {
    throw damaged();
  }
}

bool KeptList::replace(const std::string& id, const Record* record) const {
  const FileLock lock(file_.string() + ".lock", "", Control());
  std::string lines;
  const auto add = [&](const Record& kept) {
    lines += lines.empty() ? "\n  " : ",\n  ";
    lines += kept.dump(-1, ' ', false, Record::error_handler_t::replace);
  };
  bool found = false;
  each([&](const Record& kept) {
    if (kept.at("id") != id) return add(kept);
    found = true;
  });
  if (record != nullptr) add(*record);
  write_file_atomically(
      file_, fmt::format("{{\"format\": \"{}\", \"version\": {}, \"records\": [{}\n]}}\n", format_,
                         version, lines));
  return found;
}

void KeptList::put(const Record& record) const { replace(record.at("id"), &record); }

bool KeptList::remove(const std::string& id) const { return replace(id, nullptr); }

}  // namespace rowsight
