#pragma once

#include "http/reply.h"
#include "http/request.h"
#include "http/settings.h"
#include "waymark/router.h"

namespace waymark::http {

// Answers one request, good or bad. Safe to call from many threads.
Reply answer(const Router& router, const Settings& settings, const Request& request);

}  // namespace waymark::http
