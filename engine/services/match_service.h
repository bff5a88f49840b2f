#pragma once

#include <optional>

#include "engine/runtime/context.h"
#include "waymark/match.h"

namespace waymark {

std::optional<Match> find_match(const Context& context, const MatchRequest& request);

}  // namespace waymark
