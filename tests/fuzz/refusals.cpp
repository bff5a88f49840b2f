#include "tests/fuzz/refusals.h"

#include <nlohmann/json.hpp>

#include "tests/fuzz/targets.h"

namespace waymark::fuzz {

void require_proper(const http::Refusal& refusal) {
  const http::Reply reply = refusal.reply();
  require(reply.status >= 400 && reply.status < 500);
  require_readable(refusal.what());
  require(nlohmann::json::accept(reply.body));
}

}  // namespace waymark::fuzz
