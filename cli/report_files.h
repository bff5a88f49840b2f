#pragma once

#include <string_view>

namespace waymark::cli {

// A page's template, or report.style, which the build has put into the program.
std::string_view report_file(std::string_view name);

}  // namespace waymark::cli
