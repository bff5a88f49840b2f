#pragma once

#include <functional>

namespace waymark {

// Tells how much of a stage is done, from 0 to 1. Only the build's own thread may call it, and it may throw.
using Progress = std::function<void(double)>;

}  // namespace waymark
