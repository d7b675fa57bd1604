#include <map>

#include "invocation.h"

namespace rowsight::cli {
namespace {

// Each script asks the program what may come next, and offers files when it names nothing.
const std::map<std::string, std::string> scripts = {{"bash", R"sh(_rowsight() {
  local word _
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    COMPREPLY+=("$word")
  done < <("${COMP_WORDS[0]}" complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _rowsight rowsight
)sh"},
                                                    {"zsh", R"sh(#compdef rowsight
_rowsight() {
  local -a found
  found=(${(f)"$(${words[1]} complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  found=("${(@)found/$'\t'/:}")
  if [[ -n ${found[1]} ]]; then _describe rowsight found; else _files; fi
}
if [[ ${funcstack[1]} == _rowsight ]]; then _rowsight "$@"; else compdef _rowsight rowsight; fi
)sh"},
                                                    {"fish", R"sh(function __rowsight_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l found ($words[1] complete -- $words[2..] "$current" 2>/dev/null)
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path "$current"
    end
end
complete -c rowsight -f -a '(__rowsight_complete)'
)sh"}};

}  // namespace

void add_completion_command(Command& program, Invocation& run) {
  auto command =
      program.subcommand("completion", "Print a script that completes commands in a shell");
  command.usage("rowsight completion SHELL", "source <(rowsight completion bash)");
  for (const auto& [shell, script] : scripts)
    command.subcommand(shell, "The script for " + shell).on_run([&run, &script] {
      run.console.print(script);
    });
  command.on_run([] { throw UsageError("The shell is missing; name bash, zsh or fish."); });

  auto complete = program.subcommand("complete", "List what the last of the words may become");
  complete.hide();
  const auto words = std::make_shared<std::vector<std::string>>();
  complete.positional("WORD", words.get(), "The arguments so far");
  complete.on_run([words, &program, &run] {
    for (auto [line, help] : program.completions(*words)) {
      if (!help.empty()) line += "\t" + help;
      run.console.print(line + "\n");
    }
  });
}

}  // namespace rowsight::cli
