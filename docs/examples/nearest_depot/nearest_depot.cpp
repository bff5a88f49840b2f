// Assigns each order to the depot from which it is reached soonest.
// Usage: nearest_depot DATASET DEPOTS ORDERS, where each line of the two files is "LON LAT NAME".
#include <waymark/router.h>

#include <cmath>
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

struct Place {
  waymark::Coordinate location;
  std::string name;
};

std::vector<Place> read_places(const std::string& path) {
  std::ifstream file(path);
  std::vector<Place> places;
  for (std::string line; std::getline(file >> std::ws, line);) {
    std::istringstream words(line);
    Place& place = places.emplace_back();
    if (!std::getline(words >> place.location.lon >> place.location.lat >> std::ws, place.name))
      throw std::runtime_error("expected LON LAT NAME, but found: " + line);
  }
  if (places.empty()) throw std::runtime_error("cannot read any place from " + path);
  return places;
}

// Adds the places to a request's points, and returns their positions there.
std::vector<std::size_t> add_points(waymark::TableRequest& request, const std::vector<Place>& places) {
  std::vector<std::size_t> positions;
  for (const Place& place : places) {
    positions.push_back(request.points.size());
    // Without a radius, a mistyped place would snap to a road at any distance.
    request.points.emplace_back(place.location).radius_m = 1000;
  }
  return positions;
}

void assign(const waymark::Router& router, const std::vector<Place>& depots, const std::vector<Place>& orders) {
  waymark::TableRequest request;
  request.sources = add_points(request, depots);
  request.destinations = add_points(request, orders);
  const waymark::Table table = router.table(request);

  for (std::size_t order = 0; order < orders.size(); ++order) {
    const auto seconds_from = [&](std::size_t depot) { return table.durations_s[depot * orders.size() + order]; };
    std::size_t nearest = 0;
    for (std::size_t depot = 1; depot < depots.size(); ++depot) {
      if (seconds_from(depot) < seconds_from(nearest)) nearest = depot;
    }
    std::cout << orders[order].name << ": ";
    if (std::isfinite(seconds_from(nearest))) {
      std::cout << depots[nearest].name << ", " << std::lround(seconds_from(nearest)) << " s\n";
    } else {
      std::cout << "no depot reaches it\n";
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "Usage: nearest_depot DATASET DEPOTS ORDERS\n";
    return 2;
  }
  try {
    assign(waymark::Router(argv[1]), read_places(argv[2]), read_places(argv[3]));
  } catch (const std::exception& error) {
    std::cerr << "nearest_depot: " << error.what() << '\n';
    return 1;
  }
}
