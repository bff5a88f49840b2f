#pragma once

#include <string>
#include <string_view>

namespace waymark::http {

// The API's description: `replies`, which is openapi_replies.json, with the services and their options added.
std::string openapi_json(std::string_view replies);

}  // namespace waymark::http
