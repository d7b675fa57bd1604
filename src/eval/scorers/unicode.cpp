#include "eval/scorers/unicode.h"

#include <unicode/normalizer2.h>
#include <unicode/regex.h>
#include <unicode/uchar.h>

#include <cmath>
#include <cstdlib>

#include "rowsight/error.h"
#include "util/text.h"

namespace rowsight {
namespace {

icu::UnicodeString from_utf8(std::string_view text) { return icu::UnicodeString::fromUTF8(text); }

std::string to_utf8(const icu::UnicodeString& text) {
  std::string bytes;
  text.toUTF8String(bytes);
  return bytes;
}

void check(UErrorCode status) {
  if (U_FAILURE(status)) throw Error(std::string("Cannot compare texts: ") + u_errorName(status));
}

}  // namespace

struct Pattern::Compiled {
  std::unique_ptr<icu::RegexPattern> pattern;

  /// `subject` must outlive the matcher.
  [[nodiscard]] std::unique_ptr<icu::RegexMatcher> matcher(
      const icu::UnicodeString& subject) const {
    UErrorCode status = U_ZERO_ERROR;
    std::unique_ptr<icu::RegexMatcher> made(pattern->matcher(subject, status));
    check(status);
    return made;
  }
};

Pattern::Pattern(std::string_view expression) : compiled_(std::make_unique<Compiled>()) {
  UErrorCode status = U_ZERO_ERROR;
  compiled_->pattern.reset(icu::RegexPattern::compile(from_utf8(expression), 0, status));
  check(status);
}

Pattern::~Pattern() = default;

std::string Pattern::replace(std::string_view text, std::string_view replacement) const {
  const auto subject = from_utf8(text);
  UErrorCode status = U_ZERO_ERROR;
  const auto replaced = compiled_->matcher(subject)->replaceAll(from_utf8(replacement), status);
  check(status);
  return to_utf8(replaced);
}

std::optional<std::vector<std::string>> Pattern::match(std::string_view text) const {
  const auto subject = from_utf8(text);
  const auto matcher = compiled_->matcher(subject);
  UErrorCode status = U_ZERO_ERROR;
  if (!matcher->matches(status)) return std::nullopt;
  std::vector<std::string> groups;
  for (int group = 0; group <= matcher->groupCount(); ++group)
    groups.push_back(to_utf8(matcher->group(group, status)));
  return groups;
}

std::string decompose(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const auto* normalizer = icu::Normalizer2::getNFKDInstance(status);
  check(status);
  return to_utf8(normalizer->normalize(from_utf8(text), status));
}

std::string lower(std::string_view text) {
  const auto source = from_utf8(text);
  icu::UnicodeString lowered;
  for (int at = 0; at < source.length(); at = source.moveIndex32(at, 1))
    lowered.append(u_tolower(source.char32At(at)));
  return to_utf8(lowered);
}

std::vector<std::string> words(std::string_view text) {
  static const Pattern space(R"(\s+)");
  auto pieces = split(space.replace(text, " "), " ");
  std::erase(pieces, "");
  return pieces;
}

std::optional<long double> plain_number(std::string_view text) {
  const std::string digits(trim(text));
  if (digits.empty() || digits.find_first_not_of("0123456789+-.eE") != std::string::npos)
    return std::nullopt;
  char* end = nullptr;
  const auto value = std::strtold(digits.c_str(), &end);
  if (*end != '\0' || !std::isfinite(static_cast<double>(value))) return std::nullopt;
  return value;
}

}  // namespace rowsight
