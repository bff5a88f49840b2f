#pragma once

#include <array>

#include "tests/support/sketch.h"

// Maps given in metres, for what a sketch is too coarse for.
namespace waymark::test {

using Metres = std::array<double, 2>;  // East and north.

// Nodes are letters. A way is named by its nodes, and is a residential road unless its tags say otherwise.
struct Plan {
  std::map<char, Metres> nodes;
  std::map<std::string, std::string> ways;
  std::map<char, std::string> node_tags{};

  Coordinate place(char node) const {
    return {nodes.at(node)[0] / kMetresPerDegree, nodes.at(node)[1] / kMetresPerDegree};
  }

  std::string xml() const {
    OsmXml xml;
    for (const auto& [node, unused] : nodes)
      xml.node(node, place(node), node_tags.contains(node) ? node_tags.at(node) : "");
    std::int64_t id = 0;
    for (const auto& [name, tags] : ways)
      xml.way(++id, {name.begin(), name.end()}, tags.starts_with("highway") ? tags : "highway=residential," + tags);
    return xml.text();
  }
};

class BuiltPlan {
 public:
  explicit BuiltPlan(Plan plan) : plan_(std::move(plan)), router_(built(plan_, scratch_)) {}

  const Router& router() const { return router_; }

  std::optional<Route> find(const std::string& profile, char from, char to) const {
    return router_.route({.profile = profile,
                          .points = {plan_.place(from), plan_.place(to)},
                          .snapping = Snapping::kAny,
                          .steps = true,
                          .annotations = true});
  }

  Route route(const std::string& profile, std::string_view ends) const {
    return required(find(profile, ends[0], ends[1]));
  }

  static std::string nodes_of(const Route& route) {
    std::string nodes;
    for (const Piece& piece : route.legs[0].pieces) {
      if (nodes.empty()) nodes += static_cast<char>(piece.from_node);
      nodes += static_cast<char>(piece.to_node);
    }
    return nodes;
  }

  std::string path(const std::string& profile, std::string_view ends) const { return nodes_of(route(profile, ends)); }

 private:
  static std::filesystem::path built(const Plan& plan, const Scratch& scratch) {
    build_in(scratch, {scratch.write("plan.osm", plan.xml())}, {.profiles = {"car", "truck"}, .landmarks = 0});
    return scratch / "dataset";
  }

  Plan plan_;
  Scratch scratch_;
  Router router_;
};

}  // namespace waymark::test
