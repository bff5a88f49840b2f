#include "python/calls.h"

namespace waymark {
inline namespace python {
namespace {

Point vehicle_position(const Arguments& arguments) {
  Point point = {arguments.get<std::vector<Coordinate>>("point").at(0)};
  arguments.read("bearing", point.bearing);
  arguments.read("radius", point.radius_m);
  return point;
}

py::object start_route(const Router& router, const Arguments& arguments) {
  const auto request = arguments.request<RouteRequest>();
  return hold([&](const Budget& /*budget*/) { return router.start_route(request); });
}

py::object search_advance(RouteSearch& search, const Arguments& arguments) {
  const auto vertices = arguments.get<std::optional<std::uint64_t>>("vertices");
  // Taken for 0, None would keep its caller's loop going for ever.
  if (!vertices) throw Error(ErrorCode::kInvalidOptions, "vertices: expected an integer, not None");
  return answer([&](const Budget& /*budget*/) { return search.advance(*vertices); });
}

py::object search_route(RouteSearch& search, const Arguments& /*arguments*/) { return to_python(search.route()); }

py::object search_stats(RouteSearch& search, const Arguments& /*arguments*/) { return to_python(search.stats()); }

py::object replanner(const Router& router, const Arguments& arguments) {
  const auto request = arguments.request<DestinationRequest>();
  return hold([&](const Budget& /*budget*/) { return router.replanner(request); });
}

py::object replanner_route_from(Replanner& replanner, const Arguments& arguments) {
  const Point vehicle = vehicle_position(arguments);
  return answer([&](const Budget& budget) { return replanner.route_from(vehicle, budget); });
}

py::object replanner_forget_route(Replanner& replanner, const Arguments& /*arguments*/) {
  replanner.forget_route();
  return py::none();
}

py::object flow_field(const Router& router, const Arguments& arguments) {
  const auto request = arguments.request<DestinationRequest>();
  return hold([&](const Budget& /*budget*/) { return router.flow_field(request); });
}

py::object field_at(const FlowField& field, const Arguments& arguments) {
  const Point vehicle = vehicle_position(arguments);
  return answer([&](const Budget& /*budget*/) { return field.at(vehicle); });
}

py::object field_route_from(const FlowField& field, const Arguments& arguments) {
  const Point vehicle = vehicle_position(arguments);
  return answer([&](const Budget& /*budget*/) { return field.route_from(vehicle); });
}

py::object field_destination(const FlowField& field, const Arguments& /*arguments*/) {
  return to_python(field.destination());
}

py::object field_stats(const FlowField& field, const Arguments& /*arguments*/) { return to_python(field.stats()); }

}  // namespace

void define_searches(py::module_& module) {
  define(module, "start_route", start_route);
  define(module, "search_advance", search_advance);
  define(module, "search_route", search_route);
  define(module, "search_stats", search_stats);
  define(module, "replanner", replanner);
  define(module, "replanner_route_from", replanner_route_from);
  define(module, "replanner_forget_route", replanner_forget_route);
  define(module, "flow_field", flow_field);
  define(module, "field_at", field_at);
  define(module, "field_route_from", field_route_from);
  define(module, "field_destination", field_destination);
  define(module, "field_stats", field_stats);
}

}  // namespace python
}  // namespace waymark
