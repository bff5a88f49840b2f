#pragma once

#include <string>

#include "http/protocol/route_json.h"

namespace waymark::http {

std::string explore_json(const Exploration& exploration, const ReplyOptions& options, const Effort& effort);

}  // namespace waymark::http
