#include "python/calls.h"

namespace waymark {
inline namespace python {
namespace {

py::object cost_oracle(const Router& router, const Arguments& arguments) {
  auto table = arguments.request<TableRequest>();
  const CostOracleRequest request = {table.profile, std::move(table.points), table.vehicle, table.snapping,
                                     table.timing};
  return hold([&](const Budget& budget) { return router.cost_oracle(request, budget); });
}

py::object oracle_stops(const CostOracle& oracle, const Arguments& /*arguments*/) { return columns_of(oracle.stops()); }

py::object oracle_bytes(const CostOracle& oracle, const Arguments& /*arguments*/) { return to_python(oracle.bytes()); }

// It keeps the GIL, as letting go would take longer than the answer.
py::object oracle_cost(const CostOracle& oracle, const Arguments& arguments) {
  const PairCost cost =
      oracle.cost(arguments.get<std::uint64_t>("source"), arguments.get<std::uint64_t>("destination"));
  return py::make_tuple(cost.duration_s, cost.distance_m);
}

py::object oracle_costs(const CostOracle& oracle, const Arguments& arguments) {
  const auto sources = arguments.get<Indices>("sources");
  const auto destinations = arguments.get<Indices>("destinations");
  std::vector<double> durations;
  std::vector<double> distances;
  without_gil([&](const Budget& budget) {
    for (const auto [duration_s, distance_m] : oracle.costs(sources.values, destinations.values, budget)) {
      durations.push_back(duration_s);
      distances.push_back(distance_m);
    }
  });
  return py::make_tuple(array_of(std::move(durations)), array_of(std::move(distances)));
}

py::object oracle_nearest(const CostOracle& oracle, const Arguments& arguments) {
  const auto count = arguments.get<std::uint64_t>("count");
  std::vector<double> stops;
  std::vector<double> durations;
  std::vector<double> distances;
  without_gil([&](const Budget& budget) {
    for (const std::vector<Neighbour>& row : oracle.nearest(count, budget)) {
      for (std::size_t i = 0; i < count; ++i) {
        stops.push_back(i < row.size() ? static_cast<double>(row[i].stop) : -1);
        durations.push_back(i < row.size() ? row[i].duration_s : INFINITY);
        distances.push_back(i < row.size() ? row[i].distance_m : INFINITY);
      }
    }
  });
  return record("Neighbours", array_of(std::move(stops), count), array_of(std::move(durations), count),
                array_of(std::move(distances), count));
}

}  // namespace

void define_cost_oracle(py::module_& module) {
  define(module, "cost_oracle", cost_oracle);
  define(module, "oracle_stops", oracle_stops);
  define(module, "oracle_bytes", oracle_bytes);
  define(module, "oracle_cost", oracle_cost);
  define(module, "oracle_costs", oracle_costs);
  define(module, "oracle_nearest", oracle_nearest);
}

}  // namespace python
}  // namespace waymark
