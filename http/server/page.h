#pragma once

#include <string_view>

#include "engine/services/map_queries.h"
#include "http/protocol/value.h"
#include "http/server/settings.h"
#include "waymark/router.h"

// The map page, and what it needs to know to start.
namespace waymark::http {

// Answers `/` and `/web/NAME` from the files in the program. Throws Refusal.
Reply page_file(std::string_view decoded_target, const Settings& settings);

// Answers `/web/streets/...` and `/web/restrictions/...`. Like its files, they are the page's own, and may change.
bool asks_for_page_data(std::string_view decoded_target);
Reply page_data(const Router& router, std::string_view decoded_target);

// From "west,south,east,north".
Box parse_box(const Value& value);

Reply info_reply(const Router& router, const Settings& settings);

// Where the base map's tiles come from, as a Content-Security-Policy names it. Empty if there is no base map.
// Throws kInvalidOptions for a URL that the page could not use.
std::string base_map_source(const Settings& settings);

}  // namespace waymark::http
