#include "http/api.h"

#include <fmt/core.h>

#include "http/embedded.h"
#include "http/framing.h"
#include "http/gzip.h"
#include "http/json.h"
#include "http/json_request.h"
#include "http/services.h"
#include "http/traffic_api.h"

namespace waymark::http {
namespace {

Reply health(const Router& router) {
  JsonWriter json;
  json.raw(R"({"code":"Ok","dataset_version":)").string(router.info().version).raw(R"(,"profiles":)");
  json.array(router.info().profiles, [&](const ProfileInfo& profile) { json.string(profile.name); });
  return {.body = json.raw("}").take()};
}

Reply post(const Router& router, const Settings& settings, const Request& request, std::string_view target) {
  ServiceUrl url = parse_bare_url(target);
  if (is_service(url.service) &&
      !is_word(request.content_type.substr(0, request.content_type.find_first_of("; ")), "application/json"))
    throw Refusal("InvalidContentType", "A POST needs the Content-Type application/json.", 415);
  std::deque<std::string> texts;
  if (is_service(url.service)) read_json_request(request.body, url, texts);
  return run_service(router, settings, request, std::move(url));
}

Reply dispatch(const Router& router, const Settings& settings, const Request& request, std::string_view target) {
  const std::string_view method = request.method;
  const std::string_view service = service_of(target);
  if (method == "OPTIONS") return {.status = 204};
  if (service == "traffic") return traffic(router, settings, request, target);
  if ((service.empty() || service == "admin" || service == "metrics") && !target.starts_with("//"))
    throw Refusal("NotImplemented", fmt::format("/{} is not implemented. /openapi.json lists what is.", service));
  const bool takes_post = service != "health" && service != "openapi.json" && service != "tile";
  if (method == "POST" && takes_post) return post(router, settings, request, target);
  if (method != "GET" && method != "HEAD")
    throw Refusal("InvalidMethod", fmt::format("The method {} is not allowed here.", method), 405);
  if (service == "health") return health(router);
  if (service == "openapi.json") return {.body = std::string(embedded_file("openapi.json"))};
  return run_service(router, settings, request, parse_service_url(target));
}

}  // namespace

Reply answer(const Router& router, const Settings& settings, const Request& request) {
  try {
    Reply reply = dispatch(router, settings, request, percent_decode(request.target));
    // Floats do not shrink.
    const bool compresses = reply.status == 200 && reply.content_type != "application/octet-stream" &&
                            accepts_gzip(request.accept_encoding);
    return compresses ? gzipped(std::move(reply)) : std::move(reply);
  } catch (const Refusal& refusal) {
    return refusal.reply();
  } catch (const Error& error) {
    return Refusal(error).reply();
  } catch (const std::exception& error) {
    return Refusal("InternalError", error.what(), 500).reply();
  }
}

}  // namespace waymark::http
