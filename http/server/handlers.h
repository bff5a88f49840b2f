#pragma once

#include "http/protocol/reply.h"
#include "http/protocol/url.h"
#include "http/server/request.h"
#include "http/server/settings.h"
#include "waymark/router.h"

namespace waymark::http {

Refusal unknown_service(std::string_view name);

// Answers a request to route, table, nearest, match, trip, isochrone, explore or tile, within the settings' limits.
// Throws Refusal or Error.
Reply run_service(const Router& router, const Settings& settings, const Request& request, ServiceUrl url);

}  // namespace waymark::http
