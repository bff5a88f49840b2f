#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// The manual page and shell completions, made from the command line's definition so that they cannot differ from it.
namespace waymark::cli {

struct ArgumentUsage {
  std::vector<std::string> flags;  // Such as "-o" and "--output". An operand has none.
  std::string value;               // What to call it. Empty if the option takes none.
  std::vector<std::string> choices;
  std::string help;
  std::string default_value;
  bool repeats = false;
};

struct CommandUsage {
  std::string name;
  std::string help;
  std::vector<ArgumentUsage> operands;
  std::vector<ArgumentUsage> options;
};

// Both take the program itself, and then its commands.
std::string manual_page(std::span<const CommandUsage> usage);
std::string completion_script(std::string_view shell, std::span<const CommandUsage> usage);

}  // namespace waymark::cli
