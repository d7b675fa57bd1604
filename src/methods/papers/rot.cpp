// Row-of-Thought: one call, within whose reply the model walks the table as often as it needs.
#include <cstdio>

#include "methods/papers/papers.h"
#include "methods/papers/parts/answers.h"

namespace rowsight::papers {
namespace {

/// A row walk, with each row's remark moved behind a visit to each of its cells.
std::string cell_walk(const std::string& row_walk, const Grid& table) {
  const auto lines = mapped(split(row_walk, "\n"), [&](const std::string& line) {
    if (!line.starts_with("Row ")) return line;
    const auto row = std::stoul(line.substr(4));
    const auto cells = mapped(first_places(table.header.size()), [&](std::size_t column) {
      const auto& cell = table.rows.at(row - 1)[column];
      return concat("Row ", row, ", column ", column + 1, ": ", cell.empty() ? "blank" : cell, ".");
    });
    return concat(join(cells, "\n"), "\nSo:", line.substr(line.find(':') + 1));
  });
  return join(lines, "\n");
}

std::string demonstrated(const PromptValues& example, const Settings& settings) {
  if (settings.choice("traversal") == "off")
    return concat(example.at("steps"), "\n", example.at("reflection"));
  const auto unit = settings.choice("unit");
  const std::string walk = unit == "column" ? "columns" : "rows";
  const bool once = settings.choice("iteration") == "off" && example.contains(walk + " once");
  const auto& text = example.at(once ? walk + " once" : walk);
  return unit == "cell" ? cell_walk(text, *markdown_table(example.at("table"))) : text;
}

struct Walk {
  std::size_t passes = 0;
  std::size_t units = 0;
  std::size_t skipped = 0;  ///< Visited in no pass.
};

/// The unit that the line opens with, counted from 0.
std::optional<std::size_t> visited(const std::string& line, const std::string& unit,
                                   const Grid& table) {
  std::size_t row = 1;
  std::size_t column = 1;
  // NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): the widths rule out overflow.
  const bool found = unit == "row" ? std::sscanf(line.c_str(), "row %9zu", &row) == 1
                     : unit == "column"
                         ? std::sscanf(line.c_str(), "column %9zu", &column) == 1
                         : std::sscanf(line.c_str(), "row %9zu , column %9zu", &row, &column) == 2;
  // NOLINTEND(bugprone-unchecked-string-to-number-conversion)
  if (!found || row - 1 >= table.rows.size() || column - 1 >= table.header.size())
    return std::nullopt;
  return (row - 1) * (unit == "cell" ? table.header.size() : 1) + column - 1;
}

/// A pass begins with the first visit, after a heading "Pass N", and where the walk turns back.
Walk walk_in(const std::string& reply, const std::string& unit, const Grid& table) {
  const auto units =
      (unit == "column" ? 1 : table.rows.size()) * (unit == "row" ? 1 : table.header.size());
  Walk walk{.units = units, .skipped = units};
  std::vector<bool> seen(units);
  std::size_t previous = units;
  for (auto line : split(ascii_lower(reply), "\n")) {
    line.erase(0, line.find_first_not_of(" \t-*#.)0123456789"));
    if (line.starts_with("pass ")) previous = units;
    const auto place = visited(line, unit, table);
    if (!place) continue;
    if (*place < previous) ++walk.passes;
    if (!seen[*place]) --walk.skipped;
    seen[*place] = true;
    previous = *place;
  }
  return walk;
}

/// All that the model generated before its answer, hidden thinking included.
std::size_t reasoning_tokens(const Job& job, const Reply& reply) {
  const auto marker = ascii_lower(reply.text).rfind("answer:");
  const auto answer = marker == std::string::npos ? 0 : job.count_tokens(reply.text.substr(marker));
  const auto all = static_cast<std::size_t>(reply.tokens);
  return all - std::min(all, answer);
}

}  // namespace

Answer rot(Job& job) {
  const auto& settings = job.settings;
  const auto unit = settings.choice("unit");
  const auto words = prompt_parts("rot/instructions");
  const bool walks = settings.choice("traversal") == "on";
  auto instruction = walks
                         ? concat(words.at(unit), " ",
                                  words.at(settings.choice("iteration") == "on" ? "again" : "once"))
                         : words.at("reflect");
  if (settings.choice("table") == "hierarchical") instruction += " " + words.at("hierarchical");

  const auto table = printed_table(job);
  auto prompt = job.prompt(
      "reasoning", {{"instruction", instruction}, {"table", job.show(markdown_text, table)}});
  for (const auto& example : rot_examples(job, 1))
    add_demonstration(prompt, example, demonstrated(example, settings));
  const auto reply = job.ask({.prompt = prompt, .tokens = 4096});

  const auto walk = walk_in(reply.text, unit, table);
  const auto tokens = reasoning_tokens(job, reply);
  job.trace("walk", unit,
            concat("passes=", walk.passes, " units=", walk.units, " skipped=", walk.skipped,
                   " reasoning_tokens=", tokens));
  const auto account =
      walks ? concat("The reply makes ", walk.passes, walk.passes == 1 ? " pass" : " passes",
                     " and skips ", walk.skipped, " of ", walk.units, " ", unit, "s")
            : "The model was asked to reflect, without a walk";
  return final_answer(job, reply, concat(account, "; ", tokens, " reasoning tokens"));
}

std::vector<PromptValues> rot_examples(const Job& job, std::size_t usual_count) {
  Texts names = {"two_hops", "recheck", "claim"};
  if (job.settings.choice("table") == "hierarchical") names.insert(names.begin(), "hierarchical");
  names.resize(job.settings.count("shots", usual_count));
  return mapped(names, [](const std::string& name) { return prompt_parts("rot/" + name); });
}

void add_demonstration(Prompt& prompt, const PromptValues& example, const std::string& reasoning) {
  prompt.messages.insert(
      prompt.messages.end() - 1,
      {Message{"user", concat(example.at("table"), "\n\nQuestion: ", example.at("question"))},
       Message{"assistant", concat(reasoning, "\nAnswer: ", example.at("answer"))}});
}

Grid printed_table(const Job& job) {
  auto table = job.table;
  if (job.settings.choice("table") != "hierarchical") return table;
  // The loader numbers the repeats of a merged heading, and names the blank ones.
  for (std::size_t i = 0; i < table.header.size(); ++i) {
    auto& name = table.header[i];
    const auto end = name.find_last_not_of("0123456789");
    if (name == concat("column_", i + 1))
      name.clear();
    else if (end != std::string::npos && name[end] == '_' && has(table.header, name.substr(0, end)))
      name.resize(end);
  }
  return table;
}

}  // namespace rowsight::papers
