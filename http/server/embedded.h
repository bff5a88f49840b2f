#pragma once

#include <string_view>

namespace waymark::http {

// A file that the build has put into the program, by its name without a folder. Empty if there is none.
std::string_view embedded_file(std::string_view name);

}  // namespace waymark::http
