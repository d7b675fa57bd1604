#include "authoring/writer.h"

#include <algorithm>

#include "util/text.h"

namespace rowsight::authoring {

std::vector<std::string> Writer::write(const std::vector<GenerateRequest>& requests) {
  // A kill loses the batch that is under way.
  constexpr std::size_t batch = 24;
  std::vector<std::string> replies;
  while (replies.size() < requests.size()) {
    const auto rest = std::span(requests).subspan(replies.size());
    for (const auto& reply : model.generate(rest.first(std::min(batch, rest.size())), control)) {
      if (!reply.error.empty()) throw Error(reply.error + " Run the command again to go on.");
      replies.emplace_back(reply.truncated ? "" : trim(reply.text));
    }
  }
  return replies;
}

Noun noun_for(Writer& writer, const TableDescription& records) {
  std::vector<std::string> labels;
  labels.reserve(records.columns.size());
  for (const auto& column : records.columns) labels.push_back(label_of(column.column.name));
  const auto prompt = make_prompt(
      "author/noun", {{"file", records.name}, {"columns", abbreviate(join(labels, ", "), 300)}});
  const auto forms = split(
      ascii_lower(writer.write({{.prompt = prompt, .max_tokens = 10, .stop = {"\n"}}})[0]), ", ");
  const auto is_word = [](const std::string& form) {
    return form.size() > 2 &&
           form.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
  };
  if (forms.size() != 2 || !std::ranges::all_of(forms, is_word) ||
      content_of(forms[0]) != content_of(forms[1]))
    return {};
  // "How many cities..." could not tell rows from the values of a column called city.
  const auto is_taken = [&](const std::string& label) {
    return content_of(label) == content_of(forms[0]);
  };
  return std::ranges::any_of(labels, is_taken) ? Noun() : Noun{forms[0], forms[1]};
}

}  // namespace rowsight::authoring
