#pragma once

#include <string_view>

#include "http/reply.h"
#include "http/settings.h"
#include "waymark/router.h"

namespace waymark::http {

// Answers one request, good or bad. `target` is as it came, not decoded. Safe to call from many threads.
Reply answer(const Router& router, const Settings& settings, std::string_view method, std::string_view target);

}  // namespace waymark::http
