#pragma once

#include <map>
#include <string_view>

namespace waymark {

// The files of data/profiles by file name, embedded when the library is built.
const std::map<std::string_view, std::string_view>& builtin_profiles();

// The same for the TOML files of data itself.
const std::map<std::string_view, std::string_view>& builtin_tables();

}  // namespace waymark
