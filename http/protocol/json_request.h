#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "http/protocol/url.h"

namespace waymark::http {

// Adds a POST's coordinates and options to `url`, in the form that a GET would give them. `texts` keeps what they view.
// Throws Refusal, also for more than `deepest` levels.
void read_json_request(std::string_view body, std::size_t deepest, ServiceUrl& url, std::deque<std::string>& texts);

}  // namespace waymark::http
