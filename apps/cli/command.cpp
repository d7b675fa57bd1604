#include "command.h"

#include <CLI/CLI.hpp>

#include "rowsight/error.h"
#include "util/text.h"

namespace rowsight::cli {
namespace {

std::string unless_not_negative(const std::string& text) {
  double number = 0;
  return CLI::detail::lexical_cast(text, number) && number >= 0
             ? ""
             : "'" + text + "' is not a number of 0 or more";
}

CLI::Option* add(CLI::App& app, const std::string& name, Command::Target target,
                 const std::string& help) {
  auto* option =
      std::visit([&](auto* place) { return app.add_option(name, *place, help); }, target);
  const bool is_text = std::holds_alternative<std::string*>(target) ||
                       std::holds_alternative<std::vector<std::string>*>(target) ||
                       std::holds_alternative<std::filesystem::path*>(target);
  return is_text ? option : option->check(unless_not_negative, "");
}

/// The innermost command that the arguments name, and how to call it.
std::pair<const CLI::App*, std::string> chosen_command(const CLI::App* app) {
  auto call = app->get_name();
  while (!app->get_subcommands().empty()) {
    app = app->get_subcommands().front();
    call += " " + app->get_name();
  }
  return {app, call};
}

std::string unknown_word(const CLI::App& command, const std::string& word) {
  std::vector<std::string> known;
  for (const auto* option : command.get_options())
    if (option->nonpositional()) known.push_back(option->get_name());
  for (const auto* other : command.get_subcommands({})) known.push_back(other->get_name());
  const auto* kind = word.starts_with('-')                 ? "option"
                     : command.get_subcommands({}).empty() ? "argument"
                                                           : "command";
  return "Unknown " + std::string(kind) + " '" + abbreviate(word, 60) + "'" +
         did_you_mean(word, known);
}

std::string explain(const CLI::ParseError& error, const CLI::App& program) {
  const auto [command, call] = chosen_command(&program);
  if (const auto early = program.remaining();
      command != &program && !early.empty() && early.front().starts_with('-'))
    return "Options follow the command; write `" + call + " " + abbreviate(early.front(), 60) +
           " ...`.";
  const auto unknown = program.remaining(true);
  auto message =
      unknown.empty() ? std::string(error.what()) : unknown_word(*command, unknown.front());
  if (message.ends_with('?')) return message;
  if (message.ends_with('.')) message.pop_back();
  return message + "; see `" + call + " --help`.";
}

}  // namespace

Command::Command(const std::string& name, const std::string& description,
                 const std::string& version)
    : app_(std::make_shared<CLI::App>(description, name)) {
  app_->set_help_flag("-h,--help", "Show this help");
  app_->set_version_flag("--version", name + " " + version, "Show the version");
  app_->require_subcommand(1);
}

Command Command::subcommand(const std::string& name, const std::string& description) {
  auto* command = app_->add_subcommand(name, description);
  command->require_subcommand(0, 1)->usage("")->footer("");
  return Command(std::shared_ptr<CLI::App>(app_, command));
}

void Command::option(const std::string& name, const std::string& value, Target target,
                     const std::string& help) {
  add(*app_, name, target, help)->option_text(value)->allow_extra_args(false);
}

void Command::choice(const std::string& name, const std::vector<std::string>& choices,
                     std::string& target, const std::string& help) {
  app_->add_option(name, target, help)
      ->check(CLI::IsMember(choices))
      ->option_text(join(choices, "|"));
}

void Command::flag(const std::string& name, bool& target, const std::string& help) {
  app_->add_flag(name, target, help);
}

void Command::off_flag(const std::string& name, bool& target, const std::string& help) {
  app_->add_flag_callback(name, [&target] { target = false; }, help);
}

void Command::ignore(const std::string& name) {
  app_->add_option(name)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->group("");
}

void Command::positional(const std::string& name, Target target, const std::string& help) {
  add(*app_, name, target, help)->option_text(" ");
}

void Command::usage(const std::string& line, const std::string& example) {
  app_->usage("Usage: " + line);
  app_->footer("Example: " + example);
  app_->get_formatter()->enable_footer_formatting(false);
}

void Command::on_run(std::function<void()> action) {
  app_->callback([app = app_.get(), action = std::move(action)] {
    if (app->get_subcommands().empty()) action();
  });
}

void Command::hide() { app_->group(""); }

std::vector<std::pair<std::string, std::string>> Command::completions(
    const std::vector<std::string>& arguments) const {
  const CLI::App* command = app_.get();
  const CLI::Option* awaiting = nullptr;
  for (std::size_t i = 0; i + 1 < arguments.size(); ++i) {
    const auto& word = arguments[i];
    if (std::exchange(awaiting, nullptr) != nullptr) continue;
    if (const auto* option = word.starts_with("--") ? command->get_option_no_throw(word) : nullptr)
      awaiting = option->get_expected_min() > 0 ? option : nullptr;
    for (const auto* inner : command->get_subcommands({}))
      if (inner->get_name() == word) command = inner;
  }
  const auto typed = arguments.empty() ? "" : arguments.back();
  std::vector<std::pair<std::string, std::string>> found;
  const auto offer = [&](const std::string& word, const std::string& help) {
    if (word.starts_with(typed)) found.emplace_back(word, help);
  };
  const auto offer_choices = [&](const CLI::Option& option) {
    if (option.get_type_name().ends_with('}'))
      for (const auto& choice : split(option.get_option_text(), "|")) offer(choice, "");
  };
  if (awaiting != nullptr) {
    offer_choices(*awaiting);
  } else if (typed.starts_with('-')) {
    for (const auto* option : command->get_options())
      if (option->nonpositional() && !option->get_group().empty())
        offer(option->get_name(), option->get_description());
  } else {
    for (const auto* inner : command->get_subcommands({}))
      if (!inner->get_group().empty()) offer(inner->get_name(), inner->get_description());
    for (const auto* option : command->get_options())
      if (option->get_positional()) offer_choices(*option);
  }
  return found;
}

void Command::run(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
  } catch (const CLI::Success& request) {
    app_->exit(request);
  } catch (const CLI::ParseError& error) {
    if (argc == 1) std::cerr << app_->help();
    throw UsageError(explain(error, *app_));
  }
}

}  // namespace rowsight::cli
