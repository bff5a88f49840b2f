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
  std::string group{};  // Empty unless several commands share it.
};

struct CommandUsage {
  std::string name;
  std::string help;
  std::vector<ArgumentUsage> operands;
  std::vector<ArgumentUsage> options;
};

// The groups of the arguments that several commands share.
inline constexpr const char* kDataGroup = "Data";
inline constexpr const char* kRequestGroup = "Request";

// These take the program itself, and then its commands. The first gives docs/commands.md.
std::string command_reference(std::span<const CommandUsage> usage);
std::string manual_page(std::span<const CommandUsage> usage);
std::string completion_script(std::string_view shell, std::span<const CommandUsage> usage);

}  // namespace waymark::cli
