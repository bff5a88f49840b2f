#include "http/protocol/reply.h"

#include "http/protocol/json.h"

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
  is_damage_ = error.code() == ErrorCode::kBadDataset;
}

Reply Refusal::reply(bool is_for_operator) const {
  const char* const kind = is_damage_ ? "The server has a damaged dataset. Its log has the cause."
                                      : "The server has failed. Its log has the cause.";
  JsonWriter json;
  json.raw(R"({"code":)")
      .string(code_)
      .raw(R"(,"message":)")
      .string(status_ == 500 && !is_for_operator ? kind : what());
  if (!points_.empty()) json.raw(R"(,"coordinates":)").array(points_, [&](std::size_t point) { json.count(point); });
  return {.status = status_, .body = json.raw("}").take()};
}

Refusal current_refusal() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return refusal;
  } catch (const Error& error) {
    return Refusal(error);
  } catch (const std::bad_alloc&) {
    return {"TooBusy", "The server is out of memory.", 503};
  } catch (const std::exception& error) {
    return {kInternalError, error.what(), 500};
  }
}

}  // namespace waymark::http
