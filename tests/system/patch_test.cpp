#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Coordinate kWestEnd = {10.0005, 0};
constexpr Coordinate kEastEnd = {10.0095, 0};
constexpr Coordinate kYard = {10.005, -0.002};

std::string way_xml(std::string_view attributes, const std::vector<int>& nodes, std::string_view more_tags = "") {
  std::string text = fmt::format("<way {}>", attributes);
  for (const int node : nodes) text += fmt::format("<nd ref='{}'/>", node);
  return fmt::format("{}<tag k='highway' v='residential'/>{}</way>\n", text, more_tags);
}

// Way 20 runs straight through node 3, and way 30 goes round it.
std::string map_xml(int version_of_20, bool has_20 = true) {
  std::string text = "<osm version='0.6'>\n";
  int id = 0;
  for (const auto& [lon, lat] :
       {std::pair(10.0, 0.0), {10.001, 0}, {10.005, 0}, {10.009, 0}, {10.01, 0}, {10.005, 0.005}}) {
    if (++id != 3 || has_20) text += fmt::format("<node id='{}' version='1' lon='{}' lat='{}'/>\n", id, lon, lat);
  }
  text += way_xml("id='10' version='1'", {1, 2}) + way_xml("id='11' version='1'", {4, 5}) +
          way_xml("id='30' version='1'", {2, 6, 4});
  return text + (has_20 ? way_xml(fmt::format("id='20' version='{}'", version_of_20), {2, 3, 4}) : "") + "</osm>";
}

const std::string kLowBridge =
    way_xml("id='20' version='3' action='modify'", {2, 3, 4}, "<tag k='maxheight' v='1.5'/>");

class Patch : public testing::Test {
 protected:
  std::vector<std::string> build(const std::string& map, const std::vector<std::string>& patches) {
    BuildOptions options = {.landmarks = 0};
    for (const std::string& patch : patches)
      options.patches.push_back(scratch.write(fmt::format("fix{}", options.patches.size()), patch));
    return build_in(scratch, {scratch.write("map.osm", map)}, options).warnings;
  }

  Route route_to(Coordinate place) const {
    return required(Router(scratch / "dataset").route({.points = {kWestEnd, place}}));
  }
  bool goes_round() const { return route_to(kEastEnd).distance_m > 1200; }

  Scratch scratch;
};

TEST_F(Patch, EachFormatWinsOverANewerMapAndTheBuildSaysSo) {
  for (const std::string& patch : {"<osm version='0.6'>" + kLowBridge + "</osm>",
                                   "<osmChange version='0.6'><modify>" + kLowBridge + "</modify></osmChange>",
                                   std::string("<osmChange><delete><way id='20' version='3'/></delete></osmChange>"),
                                   std::string("[way.20]\nversion = 3\nmaxheight = 1.5"),
                                   std::string("\xEF\xBB\xBF[ways.\"20\"]\r\nversion = 3\r\naccess = false\r\n")}) {
    SCOPED_TRACE(patch);
    EXPECT_THAT(build(map_xml(3), {patch}), IsEmpty());
    EXPECT_TRUE(goes_round());
    EXPECT_THAT(build(map_xml(9), {patch}),
                ElementsAre(AllOf(HasSubstr("fix0:1: way 20"), HasSubstr("from version 3 to 9"))));
    EXPECT_TRUE(goes_round());
    EXPECT_THAT(build(map_xml(3, false), {patch}), testing::Contains(HasSubstr("way 20 is gone")));
  }
}

TEST_F(Patch, ALaterOneWinsAndTagsCanBeRemoved) {
  build(map_xml(3), {"<osm>" + kLowBridge + "</osm>", "way.20.maxheight = ''"});
  EXPECT_FALSE(goes_round());
  build(map_xml(3), {"node.3.barrier = 'gate'", "node.3.barrier = 'bollard'"});
  EXPECT_TRUE(goes_round());
}

TEST_F(Patch, ATomlOneThatDoesNothingOrCannotBeWatchedIsReported) {
  EXPECT_THAT(build(map_xml(3), {"[way.20]\nversion = 3\nmaxhieght = 1.5"}), ElementsAre(HasSubstr("misspelt")));
  EXPECT_THAT(build(map_xml(3), {"[way.20]\nmaxheight = 1.5"}), ElementsAre(HasSubstr("give it version = 3")));
  EXPECT_THAT(build(map_xml(3), {"[way.20]\nversion = 3\nmaxspeed = 10\nmax_height = 1.5\nnote = 'bridge'"}),
              ElementsAre(HasSubstr("\"max_height\"; is it misspelt")));
}

TEST_F(Patch, WhatOneLosesToAnotherIsReported) {
  const std::string bridge = "<osm>" + kLowBridge + "</osm>";
  EXPECT_THAT(build(map_xml(3), {bridge, bridge}),
              ElementsAre(AllOf(HasSubstr("fix0:1: way 20"), HasSubstr("overruled"))));
  EXPECT_THAT(build(map_xml(3), {"[way.20]\nversion = 3\nmaxspeed = 10", "[way.20]\nversion = 1\nmaxheight = 1.5"}),
              ElementsAre(AllOf(HasSubstr("fix1:1"), HasSubstr("from version 1 to 3"))));
  EXPECT_THAT(build(map_xml(3), {"[way.20]\nversion = 3\nmaxspeed = 10\n[ways.20]\nmaxspeed = 5"}),
              ElementsAre(HasSubstr("\"maxspeed\" of way 20 is overruled")));
}

TEST_F(Patch, ANewRoadThatJoinsNothingIsReported) {
  const std::string yard = "<osm><node id='-1' lon='10.005' lat='-0.001'/><node id='-2' lon='10.005' lat='-0.002'/>" +
                           way_xml("id='-1'", {-1, -2});
  EXPECT_THAT(build(map_xml(3), {yard + "</osm>"}), ElementsAre(HasSubstr("shares no node with the map")));
  EXPECT_THAT(build(map_xml(3), {yard + way_xml("id='-2'", {3, -1}) + "</osm>"}), IsEmpty());
}

TEST_F(Patch, OfAnEditorsFileOnlyTheEditsCountAndNewIdsAreEachFilesOwn) {
  const auto yard = [](double lat) {
    return fmt::format(
        "<osm version='0.6' generator='JOSM'><node id='3' version='1' lon='10.005' lat='0'/><node id='-1' "
        "action='modify' lon='10.005' lat='{}'/>{}{}</osm>",
        lat, way_xml("id='-1' action='modify'", {3, -1}),
        way_xml("id='20' version='2'", {2, 3, 4}, "<tag k='access' v='no'/>"));
  };
  EXPECT_THAT(build(map_xml(3), {yard(kYard.lat), yard(0.001)}), IsEmpty());
  EXPECT_FALSE(goes_round());
  EXPECT_LT(route_to(kYard).waypoints[1].distance_m, 1);
  EXPECT_LT(route_to({10.005, 0.001}).waypoints[1].distance_m, 1);
  EXPECT_THAT(build(map_xml(3, false), {yard(kYard.lat)}),
              ElementsAre(AllOf(HasSubstr("node 3 is gone"), HasSubstr("cut off"))));
}

TEST_F(Patch, ABadOneIsRefusedWithItsLineAndTheOldDatasetStays) {
  build(map_xml(3), {});
  for (const auto& [patch, cause] : std::map<std::string, std::string>{
           {"\n[way.20]\nmaxheight = 3,2", "fix0:3:"},
           {"\n[road.20]\noneway = true", "fix0:2: expected tags under a heading"},
           {"[way.main]\noneway = true", "fix0:1: expected an id"},
           {"[way.20]\nmaxheight = [3]", "fix0:2: a tag is"},
           {"<osm>\n<way id='20'><tag k='maxheight' v='3'/></way></osm>", "fix0:2: a way needs all of its nodes"},
           {"<osm>\n\n<node id='3'><tag k='barrier' v='gate'/></node></osm>", "fix0:3: a node needs"},
           {"<osm><way id='20'>", "truncated XML"},
           {"<gpx/>", "root element"}}) {
    EXPECT_THAT(error_of(ErrorCode::kBadInput, [&, text = patch] { build(map_xml(3), {text}); }), HasSubstr(cause));
  }
  EXPECT_FALSE(goes_round());
}

TEST_F(Patch, TheOrderOfInputsDecidesNoTieAndALostCorrectionIsReported) {
  const auto correction = scratch.write("fix.osm", "<osm version='0.6'>" + kLowBridge + "</osm>");
  for (const int version : {3, 4}) {
    const auto map = scratch.write("map.osm", map_xml(version));
    for (const auto& inputs : {std::vector{map, correction}, {correction, map}}) {
      EXPECT_THAT(build_in(scratch, inputs).warnings, ElementsAre(AllOf(HasSubstr("way 20"), HasSubstr("--patch"))));
      EXPECT_EQ(goes_round(), version == 3);
    }
  }
}

}  // namespace
}  // namespace waymark::test
