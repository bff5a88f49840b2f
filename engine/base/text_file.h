#pragma once

#include <filesystem>
#include <string>

namespace waymark {

// Reads a small file that a person wrote, as UTF-8 without a byte order mark. It may be in UTF-8, in UTF-16 with a
// mark, or in Windows-1252. Throws kBadInput.
std::string read_text_file(const std::filesystem::path& path);

}  // namespace waymark
