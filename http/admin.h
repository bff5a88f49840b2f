#pragma once

#include <string_view>

namespace waymark::http {

// Whether an Authorization header bears `token`, which must not be empty. Its time does not depend on the token.
bool bears_token(std::string_view authorization, std::string_view token);

// Throws a Refusal unless it does.
void require_admin(std::string_view authorization, std::string_view token);

}  // namespace waymark::http
