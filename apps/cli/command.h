#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace CLI {
class App;
}

namespace rowsight::cli {

/// Declares a command's arguments. Only its source file includes CLI11, which is slow to compile.
/// Every target must live until the command has run.
class Command {
 public:
  /// Numbers may not be negative.
  using Target = std::variant<std::string*, std::vector<std::string>*, std::filesystem::path*, int*,
                              std::uint32_t*, std::size_t*, std::optional<std::int64_t>*,
                              std::optional<double>*>;

  /// The program itself, which needs a subcommand.
  Command(const std::string& name, const std::string& description, const std::string& version);

  Command subcommand(const std::string& name, const std::string& description);
  /// `--name VALUE`. For a vector it may be repeated.
  void option(const std::string& name, const std::string& value, Target target,
              const std::string& help);
  void choice(const std::string& name, const std::vector<std::string>& choices, std::string& target,
              const std::string& help);
  void flag(const std::string& name, bool& target, const std::string& help);
  /// A flag that makes the target false.
  void off_flag(const std::string& name, bool& target, const std::string& help);
  /// Accepts `--name VALUE` and does nothing with it, so that a script can give every command the
  /// same common options.
  void ignore(const std::string& name);
  /// An argument without a name, which may be left out. A vector takes all that are left.
  void positional(const std::string& name, Target target, const std::string& help);
  /// Replaces the line that the help opens with, and ends it with an example.
  void usage(const std::string& line, const std::string& example);
  /// `action` runs when the command is given without a subcommand of its own.
  void on_run(std::function<void()> action);
  /// Leaves the command out of the help and the completions.
  void hide();

  /// The commands, options or choices that the last of the arguments may become, each with its
  /// help. None where a file or free text is due.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> completions(
      const std::vector<std::string>& arguments) const;

  /// Runs the command that the arguments name, or prints help. Throws `UsageError` for wrong ones.
  void run(int argc, char** argv);

 private:
  explicit Command(std::shared_ptr<CLI::App> app) : app_(std::move(app)) {}

  std::shared_ptr<CLI::App> app_;
};

}  // namespace rowsight::cli
