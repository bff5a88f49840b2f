#pragma once

#include "engine/base/stopwatch.h"
#include "http/protocol/reply.h"
#include "http/protocol/route_json.h"
#include "http/server/request.h"
#include "http/server/settings.h"
#include "waymark/router.h"

namespace waymark::http {

// Answers one request to a service, within the settings' limits. Each throws Refusal or Error.
class Handlers {
 public:
  Handlers(const Router& router, const Settings& settings, const Request& request);

  Reply route(RawRequest raw) const;
  Reply table(RawRequest raw) const;
  Reply nearest(RawRequest raw) const;
  Reply match(RawRequest raw) const;
  Reply trip(RawRequest raw) const;
  Reply isochrone(RawRequest raw) const;
  Reply explore(RawRequest raw) const;
  Reply tile(RawRequest raw) const;

 private:
  // The router, made to wait in the queue that the request's vehicle and size call for.
  Router queued(const std::string& profile, bool is_long) const;
  Effort effort() const { return {stopwatch_.seconds(), router_}; }

  const Router& router_;
  const Settings& settings_;
  const Request& request_;
  Budget budget_;
  Stopwatch stopwatch_;
};

}  // namespace waymark::http
