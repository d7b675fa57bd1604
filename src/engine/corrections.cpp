#include "rowsight/corrections.h"

#include <algorithm>

#include "engine/kept_list.h"
#include "rowsight/error.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {
namespace {

using Record = KeptList::Record;

constexpr auto list_name = "corrections";
constexpr std::size_t excerpt_bytes = 120;

void check(const RowQuestion& asked, const Value& value) {
  const auto& function = asked.function;
  const auto* text = std::get_if<std::string>(&value);
  const auto need = [&](bool holds, const std::string& what) {
    if (!holds) throw UsageError("A correction of " + function + " needs " + what + ".");
  };
  if (function == "ai_classify") {
    need(asked.question.empty() && !asked.labels.empty(), "labels and no question");
    need(text != nullptr && std::ranges::count(asked.labels, *text) > 0,
         "one of its labels: " + join(asked.labels, ", "));
    return;
  }
  if (function == "ai_filter") {
    need(std::holds_alternative<bool>(value), "true or false");
  } else if (function == "ai_number") {
    need(is_null(value) || to_number(value), "a number, or null if the text gives none");
  } else if (function == "ai_extract") {
    need(is_null(value) || text != nullptr, "text, or null if the text does not say");
  } else {
    throw UsageError(
        "'" + function +
        "' cannot be corrected; name ai_filter, ai_classify, ai_extract or ai_number.");
  }
  need(!trim(asked.question).empty() && asked.labels.empty(), "a question and no labels");
}

Record record_of(const Value& value) {
  if (const auto* yes = std::get_if<bool>(&value)) return *yes;
  if (const auto number = to_number(value)) return *number;
  return is_null(value) ? Record() : Record(to_text(value));
}

Value value_in(const Record& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number()) return value.get<double>();
  return value.is_null() ? Value() : Value(value.get<std::string>());
}

}  // namespace

std::string correction_id(const RowQuestion& asked, std::string_view text) {
  auto digests = sha256(asked.function) + sha256(asked.question) + sha256(text);
  for (const auto& label : asked.labels) digests += sha256(label);
  return sha256(digests).substr(0, 16);
}

std::vector<Correction> Corrections::list() const {
  std::vector<Correction> all;
  KeptList(data_dir_, list_name).each([&](const Record& record) {
    all.push_back({record.at("id"),
                   {record.at("function"), record.at("question"), record.at("labels")},
                   record.at("text_sha256"),
                   record.at("excerpt"),
                   value_in(record.at("value"))});
    check(all.back().asked, all.back().value);
  });
  return all;
}

Correction Corrections::set(const RowQuestion& asked, std::string_view text, const Value& value) {
  check(asked, value);
  Correction made{correction_id(asked, text), asked, sha256(text), abbreviate(text, excerpt_bytes),
                  value};
  KeptList(data_dir_, list_name)
      .put({{"id", made.id},
            {"function", asked.function},
            {"question", asked.question},
            {"labels", asked.labels},
            {"text_sha256", made.text_sha256},
            {"excerpt", made.excerpt},
            {"value", record_of(value)}});
  return made;
}

bool Corrections::remove(const std::string& id) {
  return KeptList(data_dir_, list_name).remove(id);
}

}  // namespace rowsight
