#pragma once

#include <string>

#include "engine/store/store.h"

namespace waymark {

// Reads all of a profile's arrays and checks that they fit together: sizes, ids, orders and sums.
// Throws kBadDataset at the first fault. Checksums catch damage; this catches a faulty writer.
void check_structure(const StoreReader& store, const std::string& profile);

}  // namespace waymark
