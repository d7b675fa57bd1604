#include "methods/papers/parts/settings.h"

#include <cstdlib>

#include "methods/papers/parts/lists.h"
#include "rowsight/error.h"
#include "util/text.h"

namespace rowsight::papers {
namespace {

bool allows(const Setting& setting, const std::string& value) {
  if (!setting.choices.empty()) return has(setting.choices, value);
  if (value.empty() ||
      value.find_first_not_of(setting.whole ? "0123456789" : "0123456789.") != std::string::npos)
    return false;
  char* end = nullptr;
  const double number = std::strtod(value.c_str(), &end);
  return *end == '\0' && number >= setting.least && number <= setting.most;
}

std::string allowed(const Setting& setting) {
  if (!setting.choices.empty()) return "one of " + join(setting.choices, ", ");
  return concat(setting.whole ? "a whole number" : "a number", " from ", setting.least, " to ",
                setting.most);
}

}  // namespace

Settings::Settings(const std::string& method, const std::vector<Setting>& known,
                   std::string_view text) {
  const auto names = mapped(known, [](const Setting& setting) { return setting.name; });
  for (const auto& pair : split(text, ",")) {
    if (trim(pair).empty()) continue;
    const auto equals = pair.find('=');
    const std::string name(trim(pair.substr(0, equals)));
    const std::string value(equals == std::string::npos ? "" : trim(pair.substr(equals + 1)));
    const auto place = place_of(names, name);
    if (!place) {
      throw UsageError(concat("The method ", method, " has no setting '", name, "'; it takes ",
                              join(names, ", "), "."));
    }
    if (!allows(known[*place], value)) {
      throw UsageError(concat("The setting ", name, " of ", method, " cannot be '", value,
                              "'; give ", allowed(known[*place]), "."));
    }
    if (!values_.emplace(name, value).second)
      throw UsageError(concat("The setting ", name, " of ", method, " is given twice; keep one."));
  }
  for (const auto& setting : known)
    if (!setting.choices.empty()) values_.emplace(setting.name, setting.choices[0]);
}

std::string Settings::choice(const std::string& name) const {
  return values_.contains(name) ? values_.at(name) : "";
}

double Settings::number(const std::string& name, double otherwise) const {
  return values_.contains(name) ? std::stod(values_.at(name)) : otherwise;
}

std::size_t Settings::count(const std::string& name, std::size_t otherwise) const {
  return values_.contains(name) ? std::stoul(values_.at(name)) : otherwise;
}

}  // namespace rowsight::papers
