#pragma once

#include <zip.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace rowsight::load {

/// An element's attributes, by name without a namespace prefix.
class Attributes {
 public:
  explicit Attributes(const char** pairs) : pairs_(pairs) {}
  /// Empty when it is absent.
  std::string_view operator[](std::string_view name) const;

 private:
  const char** pairs_;
};

/// Receives an XML part as it is parsed. Names have no namespace prefix. The handlers may throw.
class XmlHandler {
 public:
  virtual ~XmlHandler() = default;
  virtual void open(std::string_view name, Attributes attributes) = 0;
  virtual void close(std::string_view /*name*/) {}
  virtual void text(std::string_view /*piece*/) {}
};

/// A zip archive of XML parts, as Office files are. The bytes must outlive it.
class Package {
 public:
  explicit Package(std::string_view bytes);

  [[nodiscard]] bool has(const std::string& part) const;
  /// Streams the part through the handler.
  void parse(const std::string& part, XmlHandler& handler) const;
  void for_each_element(const std::string& part,
                        const std::function<void(std::string_view, Attributes)>& visit) const;

 private:
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
  std::size_t size_;
};

}  // namespace rowsight::load
