#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/files.h"
#include "waymark/build.h"
#include "waymark/router.h"

namespace waymark::test {

inline constexpr double kMetresPerDegree = 111'195.08;

inline const std::vector<Algorithm> kAlgorithms = {Algorithm::kDijkstra, Algorithm::kBidijkstra,  Algorithm::kAstar,
                                                   Algorithm::kAlt,      Algorithm::kParallelAlt, Algorithm::kHpa,
                                                   Algorithm::kCh};

// Writes OSM XML. Tags are given as "key=value,key=value".
class OsmXml {
 public:
  struct Member {
    std::string type;
    std::int64_t id;
    std::string role;
  };

  void node(std::int64_t id, Coordinate place, const std::string& tags = "");
  void way(std::int64_t id, const std::vector<std::int64_t>& nodes, const std::string& tags);
  void relation(std::int64_t id, const std::vector<Member>& members, const std::string& tags);
  std::string text() const {
    return "<?xml version='1.0' encoding='UTF-8'?>\n<osm version='0.6'>\n" + body_ + "</osm>\n";
  }

 private:
  std::string body_;
};

// A map drawn in ASCII. Letters are OSM nodes and digits are bare places; a row is 100 m and a column 50 m.
struct Sketch {
  struct Restriction {
    std::string from;  // Ways by name, separated by spaces.
    std::string via;   // A node, or ways.
    std::string to;
    std::string tags;
  };

  std::string picture;
  // A way is named by its nodes, and is a residential road unless its tags give a highway or a route.
  std::map<std::string, std::string> ways;
  std::map<char, std::string> nodes{};
  std::vector<Restriction> restrictions{};
  Coordinate origin = {8, 47};
  std::string profile{};  // A built-in profile's name or a profile file's text, if not the car.
  std::string timezone{};
  std::string holidays{};  // The text of its file, and likewise the next.
  std::string speeds{};

  std::map<char, Coordinate> places() const;
  std::string xml() const;
};

// A sketch that has been through the real pipeline.
class SketchMap {
 public:
  explicit SketchMap(const Sketch& sketch);

  const Router& router() const { return router_; }
  const BuildReport& report() const { return report_; }
  std::filesystem::path dataset() const { return scratch_ / "dataset"; }
  Coordinate at(char name) const { return places_.at(name); }
  std::vector<Point> points(const std::string& names) const;

  // Routes through the named places, or else `request.points`. Also checks that all algorithms and the table agree.
  std::optional<Route> find(const std::string& stops, RouteRequest request = {}) const;

  // The same for a route that must exist.
  Route route(const std::string& stops, RouteRequest request = {}) const;

  // The nodes that the route passes, or "none".
  std::string path(const std::string& stops, RouteRequest request = {}) const;

 private:
  Scratch scratch_;
  std::map<char, Coordinate> places_;
  BuildReport report_;
  Router router_;
};

// A short road through m, beside a long bypass.
Sketch road_with_bypass(const std::string& way_tags, const std::string& node_tags = "",
                        const std::string& profile = "");

// The directions in which through traffic takes that short road: "both", "forward", "backward" or "none".
std::string directions_used(const SketchMap& map, const Vehicle& vehicle = {});

// Builds the files into `scratch / "dataset"`.
BuildReport build_in(const Scratch& scratch, const std::vector<std::filesystem::path>& inputs,
                     BuildOptions options = {});

// The value of an optional that a test needs; throws if there is none.
template <class T>
T required(std::optional<T> value) {
  if (!value) throw std::runtime_error("a required value is absent");
  return std::move(*value);
}

}  // namespace waymark::test
