#pragma once

#include <string_view>

#include "http/protocol/reply.h"
#include "http/server/settings.h"
#include "waymark/router.h"

// The map page, and what it needs to know to start.
namespace waymark::http {

// Answers `/` and `/web/NAME` from the files in the program. Throws Refusal.
Reply page_file(std::string_view decoded_target, const Settings& settings);

Reply info_reply(const Router& router, const Settings& settings);

// Where the base map's tiles come from, as a Content-Security-Policy names it. Empty if there is no base map.
// Throws kInvalidOptions for a URL that the page could not use.
std::string base_map_source(const Settings& settings);

}  // namespace waymark::http
