#pragma once

#include <functional>
#include <string>

namespace waymark {

// What a request for a vehicle would have to wait for.
enum class Readiness {
  kReady,
  kSearching,  // Nothing, but its clock runs or its hierarchy only guides it, which may take a long search.
  kOutdated,   // Its hierarchy has to follow a traffic update.
  kNew,        // It has none.
};

// Called once a request's vehicle is known, and before any work, with the name of the dataset's own profile. It may
// wait, or throw to refuse the request.
using Admission = std::function<void(Readiness, const std::string& profile)>;

}  // namespace waymark
