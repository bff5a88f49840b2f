#pragma once

#include <filesystem>

#include "http/server/settings.h"

namespace waymark::http {

// Applies a TOML file's settings and presets. Throws kBadInput, with the line of a mistake.
void read_config_file(const std::filesystem::path& path, Settings& settings);

}  // namespace waymark::http
