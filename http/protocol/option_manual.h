#pragma once

#include <string>

namespace waymark::http {

// docs/options.md.
std::string option_manual();

}  // namespace waymark::http
