#pragma once

#include <string>

#include "waymark/router.h"

namespace waymark::cli {

// A page about a comparison by rank. It has no script, and needs no other file. `conditions` end its caption.
std::string report_page(const Router& router, const CompareRequest& request, const Comparison& comparison,
                        std::string_view conditions);

}  // namespace waymark::cli
