#pragma once

#include <string_view>

#include "http/server/request.h"

namespace waymark::http {

// Whether an Authorization header bears `token`, which must not be empty. Its time does not depend on the token.
bool bears_token(std::string_view authorization, std::string_view token);

// Throws a Refusal unless the request does, and is from no web page.
void require_admin(const Request& request, std::string_view token);

}  // namespace waymark::http
