#pragma once

#include "engine/runtime/context.h"
#include "waymark/isochrone.h"

namespace waymark {

Isochrone find_isochrone(const Context& context, const IsochroneRequest& request);

}  // namespace waymark
