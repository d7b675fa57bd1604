#include "table/formats/package.h"

#include <expat.h>

#include <exception>

#include "rowsight/error.h"
#include "table/limits.h"

namespace rowsight::load {
namespace {

[[noreturn]] void refuse_damaged() {
  throw Error("the workbook is damaged or cut short; get a new copy, or save it again from Excel");
}

std::string_view local_name(const char* name) {
  const char* end = name;
  for (; *end != '\0'; ++end) {
    if (*end == ':') name = end + 1;
  }
  return {name, end};
}

/// Carries the handler's exceptions past expat, which is C.
class XmlParser {
 public:
  explicit XmlParser(XmlHandler& handler) : handler_(handler) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetStartElementHandler(parser_.get(), [](void* self, const char* name, const char** pairs) {
      guard(self, [&](XmlParser& parser) {
        if (++parser.depth_ > limit::nesting) limit::refuse_nesting();
        parser.handler_.open(local_name(name), Attributes(pairs));
      });
    });
    XML_SetEndElementHandler(parser_.get(), [](void* self, const char* name) {
      guard(self, [&](XmlParser& parser) {
        --parser.depth_;
        parser.handler_.close(local_name(name));
      });
    });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
      guard(self, [&](XmlParser& parser) { parser.handler_.text({text, text + size}); });
    });
    // Office files have no document type, and one could define entities that expand without end.
    XML_SetStartDoctypeDeclHandler(parser_.get(),
                                   [](void* self, const char*, const char*, const char*, int) {
                                     guard(self, [](XmlParser&) { refuse_damaged(); });
                                   });
  }

  /// An empty piece ends the document.
  void feed(std::string_view piece) {
    const auto status = XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()),
                                  piece.empty() ? 1 : 0);
    if (failure_) std::rethrow_exception(failure_);
    if (status != XML_STATUS_OK) refuse_damaged();
  }

 private:
  template <typename Work>
  static void guard(void* self, const Work& work) {
    auto& parser = *static_cast<XmlParser*>(self);
    try {
      if (!parser.failure_) work(parser);
    } catch (...) {
      parser.failure_ = std::current_exception();
      XML_StopParser(parser.parser_.get(), XML_FALSE);
    }
  }

  XmlHandler& handler_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr),
                                                                       XML_ParserFree};
  std::size_t depth_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

std::string_view Attributes::operator[](std::string_view name) const {
  for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
    if (local_name(pair[0]) == name) return pair[1];
  }
  return "";
}

Package::Package(std::string_view bytes) : size_(bytes.size()) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  if (source == nullptr) throw std::bad_alloc();
  zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (zip_) return;
  zip_source_free(source);
  refuse_damaged();
}

bool Package::has(const std::string& part) const {
  return zip_name_locate(zip_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

void Package::parse(const std::string& part, XmlHandler& handler) const {
  const auto check = [&](std::size_t unzipped) {
    limit::check_size("a part of the workbook, unzipped,", unzipped, limit::sheet_bytes);
    limit::check_expansion(size_, unzipped);
  };
  zip_stat_t status;
  if (zip_stat(zip_.get(), part.c_str(), ZIP_FL_NOCASE, &status) != 0) refuse_damaged();
  check(status.size);
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(zip_.get(), status.index, 0), zip_fclose);
  if (!file) refuse_damaged();

  XmlParser parser(handler);
  std::string piece(1 << 16, '\0');
  std::size_t unzipped = 0;
  for (zip_int64_t count = 1; count > 0;) {
    count = zip_fread(file.get(), piece.data(), piece.size());
    if (count < 0) refuse_damaged();
    check(unzipped += count);  // The size in the archive's index may be false.
    parser.feed({piece.data(), static_cast<std::size_t>(count)});
  }
}

void Package::for_each_element(
    const std::string& part, const std::function<void(std::string_view, Attributes)>& visit) const {
  struct Visitor : XmlHandler {
    explicit Visitor(decltype(visit) visit) : call(visit) {}
    void open(std::string_view name, Attributes attributes) override { call(name, attributes); }
    decltype(visit) call;
  } visitor(visit);
  parse(part, visitor);
}

}  // namespace rowsight::load
