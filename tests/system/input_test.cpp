#include <bzlib.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <sstream>

#include "tests/support/osm_writer.h"
#include "tests/support/random_town.h"
#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Input : public testing::Test {
 protected:
  std::string version_of(const std::vector<std::filesystem::path>& inputs) {
    return build_in(scratch, inputs).dataset.version;
  }

  BuildReport build_texts(const std::vector<std::string>& texts) {
    std::vector<std::filesystem::path> files;
    files.reserve(texts.size());
    for (const std::string& text : texts) files.push_back(scratch.write("map" + std::to_string(files.size()), text));
    return build_in(scratch, files);
  }

  // -1 if there is no route.
  double distance(Coordinate from, Coordinate to) {
    return Router(scratch / "dataset").route({.points = {from, to}}).value_or(Route{.distance_m = -1}).distance_m;
  }

  void expect_refused(const std::vector<std::string>& texts, const std::string& cause) {
    EXPECT_THAT(error_of(ErrorCode::kBadInput, [&] { build_texts(texts); }),
                AllOf(HasSubstr("/map0: "), HasSubstr(cause), Not(HasSubstr("\n"))));
    EXPECT_FALSE(std::filesystem::exists(scratch / "dataset"));
  }

  std::string sample_as(const std::string& format) {
    convert_pbf(sample_map(), scratch / "converted", format);
    return read_file(scratch / "converted");
  }

  Scratch scratch;
};

std::string straight_road(std::int64_t first_id, double lat) {
  OsmXml xml;
  xml.node(first_id, {0, lat});
  xml.node(first_id - 1, {0.001, lat});
  xml.way(first_id, {first_id, first_id - 1}, "highway=primary");
  return xml.text();
}

TEST_F(Input, EveryFormatGivesTheSameDatasetWhateverItsName) {
  const std::string expected = version_of({sample_map()});
  for (const std::string format : {"pbf,pbf_dense_nodes=false", "pbf,pbf_compression=lz4", "pbf,pbf_compression=none",
                                   "osm", "osm.gz", "osm.bz2"}) {
    EXPECT_EQ(version_of({scratch.write("http:misnamed.osm.GZ", sample_as(format))}), expected) << format;
  }
  EXPECT_EQ(version_of({scratch.write("marked", "\xEF\xBB\xBF" + sample_as("osm"))}), expected);
}

TEST_F(Input, ShuffledAndOverlappingPartsGiveTheSameDataset) {
  const std::string whole = RandomTown(3, 8).xml();
  std::vector<std::string> objects;
  std::istringstream lines(whole);
  for (std::string line; std::getline(lines, line);) {
    if (line.find(" id=") != std::string::npos) objects.push_back(line);
  }
  std::shuffle(objects.begin(), objects.end(), std::mt19937(1));
  std::vector<std::string> parts(2, "<osm version='0.6'>");
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (i % 3 != 0) parts[0] += objects[i];
    if (i % 3 != 1) parts[1] += objects[i];
  }
  EXPECT_EQ(build_texts({parts[0] + "</osm>", parts[1] + "</osm>"}).dataset.version,
            build_texts({whole}).dataset.version);
}

TEST_F(Input, TheNewerCopyOfAWayWins) {
  const auto with_way = [](const std::string& version, const std::string& access) {
    return "<osm version='0.6'><node id='1' lon='0' lat='0'/><node id='2' lon='0.001' lat='0'/><way id='1' version='" +
           version + "'><nd ref='1'/><nd ref='2'/><tag k='highway' v='primary'/><tag k='motorcar:forward' v='" +
           access + "'/></way></osm>";
  };
  build_texts({with_way("2", "no"), with_way("1", "yes")});
  EXPECT_EQ(distance({0, 0}, {0.001, 0}), -1);
}

TEST_F(Input, TheNewerCopyOfANodeOrAFormerRoadWins) {
  const auto with_middle = [](const std::string& version, const std::string& node_tag, const std::string& way_key) {
    return "<osm version='0.6'><node id='1' lon='0' lat='0'/><node id='3' lon='0.002' lat='0'/><node id='2' version='" +
           version + "' lon='0.001' lat='0'>" + node_tag + "</node><way id='1' version='" + version +
           "'><nd ref='1'/><nd ref='2'/><nd ref='3'/><tag k='" + way_key + "' v='primary'/></way></osm>";
  };
  const std::string bollard = "<tag k='barrier' v='bollard'/>";
  build_texts({with_middle("2", bollard, "highway"), with_middle("1", "<tag k='barrier' v='gate'/>", "highway")});
  EXPECT_EQ(distance({0, 0}, {0.002, 0}), -1);
  build_texts({with_middle("1", bollard, "highway"), with_middle("2", "", "highway")});
  EXPECT_EQ(distance({0, 0}, {0.002, 0}), 222.4);
  const auto with_demolished = [&] {
    build_texts({with_middle("2", "", "demolished:highway"), with_middle("1", "", "highway")});
  };
  EXPECT_THAT(error_of(ErrorCode::kBadInput, with_demolished), HasSubstr("no roads"));
}

TEST_F(Input, WaysMayHoldTheirNodesLocations) {
  build_texts(
      {"<osm version='0.6'><way id='1'><nd ref='1' lon='0' lat='0'/><nd ref='2' lon='0.001' lat='0'/><tag k='highway' "
       "v='primary'/></way></osm>"});
  EXPECT_EQ(distance({0, 0}, {0.001, 0}), 111.2);
}

TEST_F(Input, Bzip2FilesMayHoldSeveralStreams) {
  const std::string text = straight_road(5, 0);
  std::string streams;
  for (std::string part : {text.substr(0, 100), text.substr(100, 50), text.substr(150)}) {
    std::string packed(1000, '\0');
    auto size = static_cast<unsigned>(packed.size());
    ASSERT_EQ(BZ2_bzBuffToBuffCompress(packed.data(), &size, part.data(), static_cast<unsigned>(part.size()), 1, 0, 0),
              BZ_OK);
    streams += packed.substr(0, size);
  }
  EXPECT_EQ(build_texts({streams}).dataset.version, build_texts({text}).dataset.version);
}

TEST_F(Input, IdsOfAnySignAndSizeComeBackExactly) {
  for (const std::int64_t id : {std::int64_t{-1}, std::int64_t{18'000'000'000}, (std::int64_t{1} << 60) + 1}) {
    build_texts({straight_road(id, 0)});
    EXPECT_THAT(Router(scratch / "dataset").nearest({.point = {0.0005, 0}}).at(0).nodes,
                testing::ElementsAre(id, id - 1));
  }
}

TEST_F(Input, TwoEditorsFilesKeepTheirOwnNegativeIds) {
  EXPECT_EQ(build_texts({straight_road(-1, 0), straight_road(-1, 0.01)}).dataset.profiles[0].segments, 2);
  EXPECT_EQ(distance({0, 0}, {0.001, 0}), 111.2);
  EXPECT_EQ(distance({0, 0}, {0.001, 0.01}), -1);
  EXPECT_EQ(build_texts({straight_road(-1, 0), straight_road(-1, 0)}).dataset.profiles[0].segments, 1);
}

TEST_F(Input, RepeatedAndCoincidentNodesAreHarmlessAndMissingOnesCut) {
  OsmXml xml;
  for (const auto& [id, lon] :
       std::map<int, double>{{1, 0}, {2, 0.001}, {3, 0.001}, {4, 0.002}, {6, 0.004}, {7, 0.005}})
    xml.node(id, {lon, 0});
  xml.node(8, {0, 95});
  xml.way(1, {1, 1, 2, 2}, "highway=primary");
  xml.way(2, {2, 3}, "highway=primary");
  xml.way(3, {3, 4, 4, 5, 6, 7, 8}, "highway=primary");
  xml.way(4, {4}, "highway=primary");
  xml.way(5, {}, "highway=primary");
  EXPECT_THAT(build_texts({xml.text()}).warnings, testing::ElementsAre(HasSubstr("2 nodes")));
  EXPECT_NEAR(distance({0, 0}, {0.002, 0}), 222.4, 0.15);
  EXPECT_EQ(distance({0, 0}, {0.005, 0}), -1);
}

TEST_F(Input, RoadsSplitAtTheAntimeridianAreJoined) {
  OsmXml xml;
  for (const auto& [id, lon] : std::map<int, double>{{1, 179.999}, {2, 180}, {3, -180}, {4, -179.999}})
    xml.node(id, {lon, 0});
  xml.way(1, {1, 2}, "highway=primary");
  xml.way(2, {3, 4}, "highway=primary");
  build_texts({xml.text()});
  EXPECT_EQ(distance({179.999, 0}, {-179.999, 0}), 222.4);
}

TEST_F(Input, ObjectsDeletedInAnEditorAreGone) {
  std::string text = straight_road(5, 0);
  text.replace(text.find("<way "), 5, "<way action='delete' ");
  expect_refused({text}, "no roads");
}

TEST_F(Input, OverpassExtrasAndOddTimestampsArePassedOver) {
  const auto map_with = [](const std::string& in_node, const std::string& in_way, const std::string& in_member) {
    return "<osm version='0.6'><node id='1' lon='0' lat='0' " + in_node +
           "/><node id='2' lon='0.001' lat='0'/><way id='1'>" + in_way +
           "<nd ref='1'/><nd ref='2'/><tag k='highway' v='primary'/><tag k='name' v='L&apos;\u00cele &amp; "
           "&lt;b>&#10;'/></way>"
           "<relation id='1'><member type='way' ref='1' role=''>" +
           in_member + "</member></relation></osm>";
  };
  for (const std::string& text :
       {map_with("timestamp='2024-05-01T10:00:00.123Z'", "", ""),
        map_with("timestamp='2024-05-01T10:00:00+02:00'", "", ""), map_with("", "<center lon='0' lat='0'/>", ""),
        map_with("", "", "<nd lon='0' lat='0'/>")}) {
    build_texts({text});
    EXPECT_EQ(Router(scratch / "dataset").nearest({.point = {0.0005, 0}}).at(0).waypoint.name, "L'\u00cele & <b>\n")
        << text;
  }
}

TEST_F(Input, UselessFilesAreRefusedWithTheirCause) {
  const auto first_half = [](const std::string& text) { return text.substr(0, text.size() / 2); };
  expect_refused({""}, "empty");
  expect_refused({"lon,lat\n1,2\n"}, "not an OSM file");
  expect_refused({"<!DOCTYPE html><html><p>404</html>"}, "root element is <html>");
  expect_refused({"<osmChange version='0.6'/>"}, "change file");
  expect_refused({"<osm version='0.6'><node id='1' lon='0' lat='0'/></osm>"}, "no roads");
  expect_refused({"<osm version='0.6'>\n<remark> runtime error: Query timed out\n</remark></osm>"}, "Query timed out");
  expect_refused({sample_as("pbf") + std::string(2, '\0')}, "truncated");
  expect_refused({"<osm version='0.6'><way id='1'><corner lon='0' lat='0'/></way></osm>"}, "not plain OSM XML");
  std::string with_zero = sample_as("pbf,pbf_compression=none");
  with_zero.at(with_zero.rfind("residential") + 1) = '\0';
  expect_refused({with_zero}, "zero byte");
  expect_refused({sample_as("osh.pbf")}, "history");
  for (const std::string format : {"pbf", "osm", "osm.gz", "osm.bz2"})
    expect_refused({first_half(sample_as(format))}, "truncated");
  EXPECT_THAT(error_of(ErrorCode::kBadInput, [&] { version_of({scratch / "absent"}); }),
              HasSubstr("absent: No such file"));
}

TEST_F(Input, FaultyDimacsFilesAreRefusedWithTheirLine) {
  const std::string places = "p aux sp co 2\r\nv 1 0 0\r\nv 2 1000 0";
  expect_refused({"p sp 2 1\na 1 2 5\n"}, "two inputs");
  expect_refused({"p sp 2 2\na 1 2 5\n", places}, "truncated");
  expect_refused({"p sp 2 1\na 1 3 5\n", places}, "line 2: expected a vertex");
  expect_refused({"c x\np sp 2 1\na 1 2 -5\n", places}, "line 3: expected a weight");
  expect_refused({"p sp 3 1\na 1 2 5\n", places}, "another number of vertices");
}

TEST_F(Input, RoutesTooHeavyToWeighAreRefused) {
  const std::string places = "p aux sp co 4\nv 1 0 0\nv 2 1000 0\nv 3 2000 0\nv 4 3000 0\n";
  const std::string arcs = "p sp 4 3\na 1 2 500000000\na 2 3 500000000\na 3 4 500000000\n";
  EXPECT_THAT(error_of(ErrorCode::kTooBig, [&] { build_texts({arcs, places}); }), HasSubstr("weigh more than"));
}

TEST_F(Input, ProfileFilesReplaceTheCarAndMayBeSeveral) {
  std::string van = car_profile_with("name = \"car\"", "name = \"van\"");
  van.replace(van.find("\nprimary = 60"), 13, "\r\nprimary = 30");
  std::string utf16 = "\xFF\xFE";
  for (const char letter : van) utf16 += {letter, '\0'};
  build_in(scratch, {scratch.write("map", straight_road(5, 0))},
           {.profiles = {scratch.write("van.toml", utf16).string(), "driving"}});
  const Router router(scratch / "dataset");
  const auto seconds = [&](const std::string& profile) {
    return required(router.route({.profile = profile, .points = {{0, 0}, {0.001, 0}}})).duration_s;
  };
  EXPECT_NEAR(seconds("car"), 6.67, 0.02);
  EXPECT_NEAR(seconds("van"), 13.34, 0.02);
  EXPECT_EQ(seconds(""), seconds("van"));
}

TEST_F(Input, MistakesInAProfileAreReportedWithTheirLine) {
  const auto error = [&](const std::string& old_text, const std::string& new_text) {
    const auto file = scratch.write("my.toml", car_profile_with(old_text, new_text));
    return error_of(ErrorCode::kBadInput, [&] { build_in(scratch, {sample_map()}, {.profiles = {file.string()}}); });
  };
  EXPECT_THAT(error("height = 2.0", "hieght = 2.0"), HasSubstr("my.toml:11: vehicle.hieght is unknown"));
  EXPECT_THAT(error("height = 2.0", "height = 380"), HasSubstr("vehicle.height must be a number from 0 to 10"));
  EXPECT_THAT(error("height = 2.0", "height = \"2\""), HasSubstr("my.toml:11: vehicle.height must be a number"));
  EXPECT_THAT(error("height = 2.0", "height = 2,0"), HasSubstr("my.toml:11: "));
  EXPECT_THAT(error("residential = 25", "residential = 0"),
              HasSubstr("speed.highway.residential must be a number from 0.1"));
  EXPECT_THAT(error("top = 130", ""), HasSubstr("speed.top is missing"));
  EXPECT_THAT(error("name = \"car\"", "name = \"a/b\""), HasSubstr("my.toml:4: name must"));
}

}  // namespace
}  // namespace waymark::test
