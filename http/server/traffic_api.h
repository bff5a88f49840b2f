#pragma once

#include "http/protocol/reply.h"
#include "http/server/request.h"
#include "waymark/router.h"

namespace waymark::http {

// Answers /traffic/v1/{profiles}, for a caller who may. Throws Refusal or Error.
Reply traffic(const Router& router, const Request& request, std::string_view decoded_target);

}  // namespace waymark::http
