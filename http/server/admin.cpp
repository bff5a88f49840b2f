#include "http/server/admin.h"

#include <algorithm>

#include "http/protocol/reply.h"
#include "http/server/framing.h"

namespace waymark::http {

bool bears_token(std::string_view authorization, std::string_view token) {
  constexpr std::string_view kScheme = "bearer ";
  if (token.empty() || !is_word(authorization.substr(0, kScheme.size()), kScheme)) return false;
  authorization.remove_prefix(std::min(authorization.size(), authorization.find_first_not_of(' ', kScheme.size())));
  volatile std::size_t difference = authorization.size() ^ token.size();
  for (std::size_t i = 0; i < authorization.size(); ++i)
    difference = difference | static_cast<unsigned char>(authorization[i] ^ token[i % token.size()]);
  return difference == 0;
}

void require_admin(const Request& request, std::string_view token) {
  if (token.empty())
    throw Refusal("Forbidden", "Routes that change anything are off: the server has no WAYMARK_ADMIN_TOKEN.", 403);
  if (request.is_from_page) throw Refusal("Forbidden", "Routes that change anything are closed to web pages.", 403);
  if (!bears_token(request.authorization, token))
    throw Refusal("Unauthorized", "This needs the header Authorization: Bearer, with the server's WAYMARK_ADMIN_TOKEN.",
                  401);
}

}  // namespace waymark::http
