#include "table/formats/encoding.h"

#include <fmt/format.h>
#include <uchardet.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <array>

#include "table/limits.h"
#include "table/values/text.h"

namespace rowsight::load {
namespace {

/// The first stretch of whole lines that is not UTF-8; empty when there is none.
std::string_view first_foreign_lines(const Bytes& bytes) {
  const auto text = bytes.view();
  for (std::size_t at = 0; at < text.size();) {
    const auto end = std::min(text.find('\n', at + limit::megabyte), text.size());
    if (!is_utf8(text.substr(at, end - at))) return text.substr(at, limit::megabyte * 2);
    if (end / (64 * limit::megabyte) > at / (64 * limit::megabyte)) bytes.release(end);
    at = end;
  }
  return {};
}

std::string detect(std::string_view sample) {
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(),
                                                                       uchardet_delete);
  uchardet_handle_data(detector.get(), sample.data(), sample.size());
  uchardet_data_end(detector.get());
  std::string guess = uchardet_get_charset(detector.get());
  // On a few accents among ASCII, the detector names Latin code pages that spreadsheets never
  // write.
  if (is_one_of(guess,
                " iso-8859-1 iso-8859-3 iso-8859-4 iso-8859-10 iso-8859-13 iso-8859-15 iso-8859-16 "
                "ibm852 ibm865 mac-centraleurope viscii windows-1258 ")) {
    return "WINDOWS-1252";
  }
  return guess == "ISO-8859-2" ? "WINDOWS-1250" : guess;
}

Bytes convert(std::string_view bytes, const std::string& encoding, const Workspace& workspace) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer from(ucnv_open(encoding.c_str(), &status));
  const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
  if (U_FAILURE(status)) {
    throw Error(
        fmt::format("the encoding '{}' is unknown; give --encoding a name such as utf-8, "
                    "utf-16le or windows-1252",
                    encoding));
  }
  ByteWriter text(workspace);
  std::array<UChar, 1024> pivot{};
  UChar* pivot_read = pivot.data();
  UChar* pivot_write = pivot.data();
  std::string piece(1 << 16, '\0');
  const char* source = bytes.data();
  do {
    status = U_ZERO_ERROR;
    char* target = piece.data();
    ucnv_convertEx(to.getAlias(), from.getAlias(), &target, piece.data() + piece.size(), &source,
                   bytes.data() + bytes.size(), pivot.data(), &pivot_read, &pivot_write,
                   pivot.data() + pivot.size(), /*reset=*/0, /*flush=*/1, &status);
    text.append({piece.data(), target});
  } while (status == U_BUFFER_OVERFLOW_ERROR);
  if (U_FAILURE(status)) throw Error(fmt::format("it is not {}; set --encoding", encoding));
  return text.finish();
}

void check_is_text(std::string_view text) {
  const auto start = text.substr(0, 4096);
  const std::size_t controls = std::ranges::count_if(
      start, [](unsigned char c) { return c < ' ' && (c < '\t' || c > '\r') && c != '\x1b'; });
  if (controls <= 2 || controls * 25 <= start.size()) return;
  throw Error(
      "it is binary, not a table; save it as CSV, xlsx, JSON or Parquet, or give --encoding if it "
      "is text such as UTF-16 without a byte-order mark");
}

}  // namespace

Decoded decode(const Bytes& bytes, const std::string& encoding, const Workspace& workspace) {
  if (!encoding.empty()) return {convert(bytes.view(), encoding, workspace), {}};
  UErrorCode status = U_ZERO_ERROR;
  const auto start = bytes.view().substr(0, 8);
  const char* marked =
      ucnv_detectUnicodeSignature(start.data(), static_cast<int>(start.size()), nullptr, &status);
  if (marked != nullptr && (std::string_view(marked).starts_with("UTF-16") ||
                            std::string_view(marked).starts_with("UTF-32"))) {
    auto text = convert(bytes.view(), marked, workspace);
    check_is_text(text.view());
    return {text, {}};
  }
  check_is_text(bytes.view());
  const auto foreign = first_foreign_lines(bytes);
  if (foreign.empty()) return {bytes, {}};
  const auto guess = detect(foreign);
  if (guess.empty()) {
    throw Error(
        "it is not UTF-8 and its encoding is unclear; name it, as in --encoding "
        "windows-1252");
  }
  return {convert(bytes.view(), guess, workspace),
          {{"", fmt::format("The file is not UTF-8 and is read as {}; if letters look wrong, set "
                            "--encoding.",
                            guess)}}};
}

}  // namespace rowsight::load
