#pragma once

#include <filesystem>
#include <string>

namespace waymark {

// Both throw kBadInput. The second gives UTF-8, and refuses a stray byte unless it follows a # on its line.
std::string read_file(const std::filesystem::path& path, std::size_t most_mib);
std::string read_text_file(const std::filesystem::path& path, std::size_t most_mib = 1);

}  // namespace waymark
