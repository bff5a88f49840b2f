#include "http/reply.h"

#include "http/json.h"

namespace waymark::http {
namespace {

constexpr std::string_view kInternalError = "InternalError";

std::string_view osrm_code(ErrorCode code) {
  switch (code) {
    case ErrorCode::kInvalidOptions:
      return "InvalidOptions";
    case ErrorCode::kInvalidValue:
      return "InvalidValue";
    case ErrorCode::kNoSegment:
      return "NoSegment";
    case ErrorCode::kTooBig:
      return "TooBig";
    default:
      return kInternalError;
  }
}

}  // namespace

Refusal::Refusal(const Error& error)
    : Refusal(osrm_code(error.code()), error.what(), osrm_code(error.code()) == kInternalError ? 500 : 400) {
  points_ = error.points();
}

Reply Refusal::reply() const {
  JsonWriter json;
  json.raw(R"({"code":)").string(code_).raw(R"(,"message":)").string(what());
  if (!points_.empty()) json.raw(R"(,"coordinates":)").array(points_, [&](std::size_t point) { json.count(point); });
  return {.status = status_, .body = json.raw("}").take()};
}

}  // namespace waymark::http
