#pragma once

#include <string_view>

#include "http/protocol/reply.h"

namespace waymark::http {

bool accepts_gzip(std::string_view accept_encoding);

// A stream stays one only if its length was unknown.
Reply gzipped(Reply reply);

}  // namespace waymark::http
