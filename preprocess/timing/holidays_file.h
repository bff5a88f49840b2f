#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace waymark {

// A date in each row, as in "2030-12-25,Christmas". Returns them in order, and each once. Throws kBadInput.
std::vector<std::string> read_holidays(const std::filesystem::path& path);

}  // namespace waymark
