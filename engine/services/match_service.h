#pragma once

#include <optional>

#include "engine/runtime/context.h"
#include "waymark/match.h"

namespace waymark {

class Router;

// For those who match many traces.
Context context_of(const Router& router, const MatchRequest& request);

std::optional<Match> find_match(const Context& context, const MatchRequest& request);

}  // namespace waymark
