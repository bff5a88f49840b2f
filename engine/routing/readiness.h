#pragma once

namespace waymark {

// What a request for a vehicle would have to wait for.
enum class Readiness {
  kReady,
  kOutdated,  // Its hierarchy has to follow a traffic update.
  kNew,       // It has none.
};

}  // namespace waymark
