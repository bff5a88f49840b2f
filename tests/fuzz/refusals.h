#pragma once

#include "http/protocol/reply.h"

namespace waymark::fuzz {

// It blames the client, readably and in valid JSON.
void require_proper(const http::Refusal& refusal);

}  // namespace waymark::fuzz
