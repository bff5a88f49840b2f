#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace waymark {

// What a person saved, as UTF-8 without a byte order mark. It may be in UTF-8, UTF-16 or Windows-1252.
// Nothing if it is no text.
std::optional<std::string> decode_text(std::string_view bytes);

// Both throw kBadInput.
std::string read_file(const std::filesystem::path& path, std::size_t most_mib);
std::string read_text_file(const std::filesystem::path& path, std::size_t most_mib = 1);

}  // namespace waymark
