#pragma once

#include <string_view>

#include "http/protocol/raw_request.h"

namespace waymark::http {

// Adds a POST's coordinates and options to what its URL gave. Throws Refusal, also for more than `deepest` levels.
void read_json_request(std::string_view body, std::size_t deepest, RawRequest& request);

}  // namespace waymark::http
