#pragma once

#include <string_view>

#include "http/protocol/reply.h"

namespace waymark::http {

// Compresses a reply if that is worthwhile and the client accepts it. A stream stays one only if its length was
// unknown.
void offer_gzip(Reply& reply, std::string_view accept_encoding);

}  // namespace waymark::http
