#pragma once

#include "http/server/log.h"
#include "http/server/request.h"
#include "waymark/router.h"

namespace waymark::http {

// Answers /events/v1 and /events/v1/{id}. The caller has checked the token of a change.
Reply events(const Router& router, const Request& request, Log& log);

// Warns of the events that do not fit the map.
void log_misfits(const Router& router, Log& log);

}  // namespace waymark::http
