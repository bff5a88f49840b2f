#include "cli/usage.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "waymark/dataset.h"

namespace waymark::cli {
namespace {

std::string joined(std::span<const std::string> words, std::string_view separator = " ") {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : separator).append(word);
  return text;
}

std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string result;
  for (const char letter : text) result.append(special.find(letter) == std::string_view::npos ? 0 : 1, '\\') += letter;
  return result;
}

// Typesetters would curl the apostrophes and turn the dashes into hyphens, which no shell takes.
std::string roff(std::string_view text) {
  std::string result = "\\&";
  for (const char letter : with_backslashes(text, "\\-")) result += letter == '\'' ? "\\(aq" : std::string(1, letter);
  return result;
}

std::string value_name(const ArgumentUsage& argument) {
  if (!argument.choices.empty()) return joined(argument.choices, "|");
  std::string name = argument.value;
  for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
  return argument.repeats && argument.flags.empty() ? name + "..." : name;
}

std::string manual_entries(std::span<const ArgumentUsage> arguments) {
  std::string text;
  for (const ArgumentUsage& argument : arguments) {
    if (argument.help.empty()) continue;
    text += ".TP\n";
    if (!argument.flags.empty()) text += fmt::format("\\fB{}\\fR ", roff(joined(argument.flags, ", ")));
    text += fmt::format("\\fI{}\\fR\n{}\n", roff(value_name(argument)), roff(argument.help));
    if (!argument.default_value.empty()) text += fmt::format("(default: {})\n", roff(argument.default_value));
  }
  return text;
}

std::string reference_entries(std::span<const ArgumentUsage> arguments, std::string_view group) {
  std::string text;
  for (const ArgumentUsage& argument : arguments) {
    if (argument.group != group || argument.help.empty() || argument.value == "dataset" ||
        argument.flags == std::vector<std::string>{"-h", "--help"})
      continue;
    const std::string choices = argument.choices.empty() ? "" : " " + value_name(argument);
    const std::string name = argument.flags.empty() ? value_name(argument) : argument.flags.back() + choices;
    const std::string usual =
        argument.default_value.empty() ? "" : fmt::format(" (default: {})", argument.default_value);
    text += fmt::format("- `{}`: {}{}.\n", name, argument.help.substr(0, argument.help.find(" (WAYMARK_")), usual);
  }
  return text.empty() ? text : '\n' + text;
}

// Each shell completes a file's name wherever there is no list of choices.
std::string bash_script(std::span<const CommandUsage> usage) {
  std::string values;
  std::string words;
  std::string first_words;
  for (const CommandUsage& command : usage.subspan(1)) {
    std::string flags;
    for (const ArgumentUsage& option : command.options) {
      flags += ' ' + joined(option.flags);
      if (option.value.empty()) continue;
      for (const std::string& flag : option.flags)
        values += fmt::format("  {}:{}) words='{}' ;;\n", command.name, flag, joined(option.choices));
    }
    words += fmt::format("  {}:*:-*) words='{}' ;;\n", command.name, flags.substr(1));
    for (const ArgumentUsage& operand : command.operands) {
      if (!operand.choices.empty())
        words += fmt::format("  {}:*) words='{}' ;;\n", command.name, joined(operand.choices));
    }
    first_words += command.name + ' ';
  }
  for (const ArgumentUsage& option : usage.front().options) first_words += option.flags.back() + ' ';
  return fmt::format(R"sh(_waymark() {{
  local word=$2 before=$3 words=unknown
  [[ $before != = ]] || before=${{COMP_WORDS[COMP_CWORD - 2]}}
  case ${{COMP_WORDS[1]}}:$before in
{}  esac
  [[ $words != unknown ]] || case ${{COMP_WORDS[1]}}:$before:$word in
{}  *) words= ;;
  esac
  ((COMP_CWORD > 1)) || words='{}'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _waymark waymark
)sh",
                     values, words, first_words);
}

std::string zsh_arguments(const CommandUsage& command) {
  const auto action = [](const ArgumentUsage& argument) {
    return argument.choices.empty() ? "_files" : '(' + joined(argument.choices) + ')';
  };
  std::string text = "_arguments";
  for (const ArgumentUsage& option : command.options) {
    const std::string value = option.value.empty() ? "" : fmt::format(":{}:{}", option.value, action(option));
    for (const std::string& flag : option.flags) {
      text += fmt::format(" \\\n    \"*{}{}[{}]{}\"", flag, !value.empty() && flag.starts_with("--") ? "=" : "",
                          with_backslashes(option.help, "\"$`[]"), value);
    }
  }
  for (const ArgumentUsage& operand : command.operands)
    text += fmt::format(" \\\n    \"{}:{}:{}\"", operand.repeats ? "*" : "", operand.value, action(operand));
  return text;
}

std::string zsh_script(std::span<const CommandUsage> usage) {
  std::string commands;
  std::string cases;
  for (const CommandUsage& command : usage.subspan(1)) {
    commands += fmt::format("    \"{}:{}\"\n", command.name, with_backslashes(command.help, "\"$`"));
    cases += fmt::format("{})\n  {} ;;\n", command.name, zsh_arguments(command));
  }
  return fmt::format(R"sh(#compdef waymark
if ((CURRENT == 2)); then
  local commands=(
{}  )
  _describe command commands || {}
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                     commands, zsh_arguments(usage.front()), cases);
}

std::string fish_help(std::string_view help) { return " -d '" + with_backslashes(help, "\\'") + "'\n"; }

std::string fish_option(const ArgumentUsage& option) {
  std::string text;
  for (const std::string& flag : option.flags)
    text += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
  if (!option.value.empty()) text += option.choices.empty() ? " -r" : " -x -a '" + joined(option.choices) + "'";
  return text + fish_help(option.help);
}

std::string fish_script(std::span<const CommandUsage> usage) {
  const std::string first = "complete -c waymark -n __fish_use_subcommand";
  std::string text;
  for (const ArgumentUsage& option : usage.front().options) text += first + fish_option(option);
  for (const CommandUsage& command : usage.subspan(1)) {
    text += fmt::format("{} -f -a {}{}", first, command.name, fish_help(command.help));
    const std::string within = fmt::format("complete -c waymark -n '__fish_seen_subcommand_from {}'", command.name);
    for (const ArgumentUsage& option : command.options) text += within + fish_option(option);
    for (const ArgumentUsage& operand : command.operands) {
      if (!operand.choices.empty()) text += fmt::format("{} -f -a '{}'\n", within, joined(operand.choices));
    }
  }
  return text;
}

}  // namespace

std::string command_reference(std::span<const CommandUsage> usage) {
  std::string text =
      "# Commands\n\n<!-- Written by `waymark commands > docs/commands.md`. -->\n\n"
      "Each command but `build`, `profile` and `completion` takes a dataset first. `route`, `table`, `trip`, "
      "`isochrone`,\n"
      "`nearest` and `compare` take the [options](options.md) of their service as flags, and these:\n";
  text += reference_entries(std::ranges::find(usage, "route", &CommandUsage::name)->options, kDataGroup);
  for (const CommandUsage& command : usage.subspan(1)) {
    text += fmt::format("\n## {}\n\n{}.\n", command.name, command.help);
    std::vector<ArgumentUsage> arguments = command.operands;
    arguments.insert(arguments.end(), command.options.begin(), command.options.end());
    text += reference_entries(arguments, "");
  }
  return text;
}

std::string manual_page(std::span<const CommandUsage> usage) {
  std::string commands;
  for (const CommandUsage& command : usage.subspan(1)) {
    commands += ".SS waymark " + command.name;
    for (const ArgumentUsage& operand : command.operands) commands += ' ' + value_name(operand);
    commands += fmt::format("\n{}.\n{}{}", roff(command.help), manual_entries(command.operands),
                            manual_entries(command.options));
  }
  return fmt::format(R"(.TH WAYMARK 1 "" "waymark {}"
.ad l
.nh
.SH NAME
waymark \- {}
.SH SYNOPSIS
\fBwaymark\fR \fICOMMAND\fR [\fIOPTION\fR]... \fIOPERAND\fR...
.SH DESCRIPTION
\fBbuild\fR makes a dataset from a map, and the other commands ask it.
Coordinates are \fILON\fR,\fILAT\fR.
Results go to standard output; progress and errors go to standard error.
.SH OPTIONS
{}.SH COMMANDS
{}.SH EXIT STATUS
0 when done, 1 on failure and 2 for wrong usage.
)",
                     version(), usage.front().help, manual_entries(usage.front().options), commands);
}

std::string completion_script(std::string_view shell, std::span<const CommandUsage> usage) {
  if (shell == "zsh") return zsh_script(usage);
  return shell == "fish" ? fish_script(usage) : bash_script(usage);
}

}  // namespace waymark::cli
