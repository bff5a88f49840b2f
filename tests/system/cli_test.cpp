#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "http/server/server.h"
#include "tests/support/cli_fixture.h"
#include "tests/support/osm_writer.h"
#include "tests/support/random_town.h"
#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

TEST_F(Cli, BuildSummarisesOnOutputAndShowsProgressOnError) {
  EXPECT_THAT(out, AllOf(HasSubstr("2 segments"), HasSubstr("1 skipped"), HasSubstr("relation 1"), HasSubstr("car CH"),
                         HasSubstr("peak memory")));
  EXPECT_THAT(err, AllOf(HasSubstr("] read\n"), testing::Not(HasSubstr("\r"))));
}

TEST_F(Cli, RouteTakesNegativeCoordinatesAndPrintsEachFormat) {
  const std::string route = "route set -8.61,41.15 -8.6,41.15 ";
  EXPECT_THAT(output_of(route), HasSubstr("200 m, 29 s\n  from R&D <1> (-8.610000,41.150000)\n"));
  EXPECT_EQ(Json::parse(output_of(route + "--format json --algorithm alt --stats"))["stats"]["algorithm"], "alt");
  for (const std::string format : {"text", "gpx", "json", "geojson"}) {
    EXPECT_THAT(output_of(fmt::format("{}--algorithm alt --epsilon 1.5 --format {}", route, format)),
                HasSubstr(format.ends_with("json") ? R"("exact":false,"epsilon":1.5)" : "inexact: at most 1.5 times"));
  }
  EXPECT_EQ(Json::parse(output_of(route + "--format geojson"))["features"][0]["geometry"]["coordinates"].size(), 3);
  EXPECT_THAT(output_of(route + "--format gpx"), AllOf(HasSubstr("<name>R&#38;D &#60;1&#62;</name>"),
                                                       HasSubstr(R"(<trkpt lat="41.1500000" lon="-8.6100000"/>)")));
}

TEST_F(Cli, CommandsTakeATimeAndAPresetHoldsOne) {
  scratch.write("speeds.csv", "class,hours,factor\nall,Mo-Fr 08:00-09:00,0.5\n");
  scratch.write("holidays.txt", "2030-05-01\n");
  scratch.write("stops.csv", "name,lon,lat\na,-8.61,41.15\nc,-8.6076,41.15\n");
  scratch.write("fleet.toml", "[presets.rush]\nprofile = 'car'\ndepart_at = 2030-05-07T08:30:00\n");
  EXPECT_THAT(output_of("build map.osm -o set --speeds speeds.csv --holidays holidays.txt --timezone Europe/Lisbon"),
              HasSubstr("typical speeds on 4 arcs"));
  const std::string route = "route set -8.61,41.15 -8.6,41.15 ";
  EXPECT_THAT(output_of(route + "--depart-at 2030-05-07T08:00"),
              AllOf(HasSubstr("200 m, 58 s"), HasSubstr("at 2030-05-07T08:00:58+01:00")));
  EXPECT_THAT(output_of(route + "--depart-at 2030-05-01T08:00"), HasSubstr("200 m, 29 s"));
  EXPECT_EQ(
      Json::parse(output_of(route + "--arrive-by 2030-05-07T08:30 --format json"))["routes"][0]["legs"][0]["departure"],
      "2030-05-07T08:29:02+01:00");
  EXPECT_NEAR(
      Json::parse(output_of("table set stops.csv --config fleet.toml --profile rush --format json"))["durations"][0][1],
      58, 1);
  EXPECT_EQ(Json::parse(output_of(
                "compare set --depart-at 08:30 --queries 5 --algorithms ch --json"))["algorithms"][0]["mismatches"],
            0);
  EXPECT_THAT(output_of("verify set"), HasSubstr("set is sound"));
  EXPECT_NE(shell("$W " + route + "--clock frozen"), 0);
  EXPECT_THAT(err, HasSubstr("depart_at"));
}

TEST_F(Cli, MatchAndLearnTakeGzippedLogs) {
  std::string log = "vehicle,time,lon,lat\n";
  for (int i = 0; i <= 4; ++i) log += fmt::format("=van,{},{},41.15\n", 1'900'000'000 + 15 * i, -8.61 + 0.00059 * i);
  scratch.write("log.csv", log + "=van,never,0,0\n");
  ASSERT_EQ(shell("gzip log.csv"), 0);
  EXPECT_THAT(output_of("match set log.csv.gz"),
              HasSubstr("\n'=van,2030-03-17T17:46:40+00:00,2030-03-17T17:47:40+00:00,197.6,60.0,0,0.0,5,5,1.000,0,"
                        "\"MULTILINESTRING ((-8.61"));
  EXPECT_THAT(err, HasSubstr("Skipped 1 rows of log.csv.gz, the first on line 7"));
  output_of("match set log.csv.gz -o trips.geojson");
  EXPECT_EQ(Json::parse(read_file(scratch / "trips.geojson"))["features"][0]["properties"]["vehicle"], "=van");
  EXPECT_THAT(output_of("learn set log.csv.gz -o speeds.csv --report report.html"), HasSubstr("Learned from 1 trips"));
  EXPECT_THAT(read_file(scratch / "report.html"), AllOf(HasSubstr("too little data"), HasSubstr("<path stroke=")));
  EXPECT_THAT(output_of("build map.osm -o set --speeds speeds.csv"), HasSubstr("typical speeds on 4 arcs"));
  EXPECT_EQ(shell("$W match set log.csv.gz -o log.csv.gz"), 2);
}

TEST_F(Cli, InfoCompareAndVerifyDescribeTheDataset) {
  const Json info = Json::parse(output_of("info set --json"));
  EXPECT_EQ(info["format_version"], 2);
  EXPECT_EQ(info["profiles"][0]["vertices"], 4);
  EXPECT_GT(info["profiles"][0]["build_seconds"]["ch"], 0);
  EXPECT_THAT(output_of("info set"), HasSubstr("Source map.osm"));
  EXPECT_THAT(output_of("verify set"), HasSubstr("set is sound"));

  output_of(fmt::format("build '{}' -o set", sample_map().string()));
  const Json comparison = Json::parse(output_of("compare set --algorithms alt,ch --queries 30 --by-rank --json"));
  EXPECT_EQ(comparison["queries"], 30);
  EXPECT_EQ(comparison["algorithms"][1]["name"], "ch");
  EXPECT_EQ(comparison["algorithms"][1]["mismatches"], 0);
  EXPECT_EQ(comparison["algorithms"][0]["ranks"][1]["rank"], 32);
  EXPECT_THAT(output_of("compare set --queries 5 --by-rank --epsilon 2"),
              AllOf(HasSubstr("\nhpa "), HasSubstr("\nalt is inexact, with epsilon 2"), HasSubstr("By Dijkstra rank")));
}

TEST_F(Cli, APrintedProfileBuildsTheSameDataset) {
  ASSERT_EQ(shell("$W profile car > my.toml && $W build --profile my.toml map.osm -o copy"), 0) << err;
  EXPECT_EQ(describe(scratch / "copy").version, describe(scratch / "set").version);
}

TEST_F(Cli, ExitStatusTellsUsageFromFailure) {
  for (const std::string arguments :
       {"", "fly", "build map.osm", "route set 1,2", "route set 1,2 x", "route set 1,2 3,4 --algorithm x",
        "route set 1,2 3,4 --snapping x", "compare set --queries 0", "serve set --port 70000"}) {
    EXPECT_EQ(shell("$W " + arguments), 2) << arguments;
    EXPECT_EQ(out, "") << arguments;
  }
  for (const std::string arguments :
       {"info absent", "build absent -o x", "profile boat", "route set 1,2 3,4 --radiuses '1;1'",
        "table set absent.csv", "info set >/dev/full"}) {
    EXPECT_EQ(shell("$W " + arguments), 1) << arguments;
    EXPECT_THAT(err, testing::MatchesRegex("waymark: [^\n]+\n")) << arguments;
  }
}

TEST_F(Cli, FlagsBeatVariablesWhichBeatTheConfigFile) {
  // Each port is taken, so the error names the one that was chosen.
  const Router router(scratch / "set");
  const std::array<http::Server, 3> taken = {{{router, {.port = 0}}, {router, {.port = 0}}, {router, {.port = 0}}}};
  scratch.write("server.toml", fmt::format("\xEF\xBB\xBFport = {}\r\nmax-table-size = 5\r\n", taken[0].port()));
  const std::string serve = "$W serve set --config server.toml";
  const std::string with_variable = fmt::format("WAYMARK_PORT={} {}", taken[1].port(), serve);
  const std::array commands = {serve, with_variable, fmt::format("{} --port {}", with_variable, taken[2].port())};
  for (std::size_t i = 0; i < commands.size(); ++i) {
    EXPECT_EQ(shell(commands[i]), 1);
    EXPECT_THAT(err, HasSubstr(fmt::format("127.0.0.1:{}: Address already in use", taken[i].port())));
  }
  scratch.write("server.toml", "\nprot = 1\n");
  EXPECT_EQ(shell("$W serve set --config server.toml"), 1);
  EXPECT_THAT(err, HasSubstr("server.toml:2: prot is no setting"));
}

TEST_F(Cli, QueriesTakeAVehicleAPresetAndATrafficFile) {
  Sketch sketch = road_with_bypass("maxheight=3,hazmat=no,toll=yes");
  sketch.origin = {0, 0};
  scratch.write("map.osm", sketch.xml());
  output_of("build map.osm -o set --profile car --profile truck");
  scratch.write("fleet.toml",
                "[presets.van]\nprofile = 'truck'\nheight = 2.8\nexclude = ['ferry', 'tunnel']\n"
                "[presets.shy]\nprofile = 'car'\navoid = [[[0.001, -0.001], [0.002, -0.001], [0.002, 0.001]]]\n");
  scratch.write("closed.csv", "97;109;0\r\n");
  const std::string route = "route set 0,0 0.0036,0 --config fleet.toml ";
  for (const std::string options : {"", "--profile van", "--profile truck --height 3 --hazmat=false"})
    EXPECT_THAT(output_of(route + options), testing::StartsWith("400 m")) << options;
  for (const std::string options :
       {"--profile truck", "--profile shy", "--profile van --hazmat", "--exclude toll --exclude ferry",
        "--traffic closed.csv", "--avoid '0.001,-0.001;0.002,-0.001;0.002,0.001' --avoid '5,5;6,5;6,6'"})
    EXPECT_THAT(output_of(route + options), testing::StartsWith("8.40 km")) << options;
  EXPECT_FALSE(exists(scratch / "set.traffic"));
  EXPECT_THAT(output_of(route + "--breakdown"), testing::ContainsRegex("with a toll +200 m"));
  EXPECT_THAT(output_of("nearest set 0.0018,0 --profile truck"), HasSubstr("100 m away"));

  scratch.write("fleet.toml", "[presets.van]\nprofile = 'truck'\nheight = 'tall'\n");
  EXPECT_EQ(shell("$W " + route), 1);
  EXPECT_THAT(err, HasSubstr("fleet.toml:3: the option \"height\" takes a number"));
}

TEST_F(Cli, AnAcknowledgedUpdateSurvivesAKill) {
  const std::string serve =
      "rm -f log; WAYMARK_ADMIN_TOKEN=t $W serve set --port 0 2>log & until grep -qs Serving log; do sleep 0.01; done; "
      "url=$(grep -o 'http://[^ ]*' log)/traffic/v1/car; ";
  shell(serve +
        "curl -s --noproxy '*' -X PUT -H 'Authorization: Bearer t' --data-binary 97,98,3.6 $url; kill -9 $!; wait $!");
  EXPECT_THAT(out, HasSubstr(R"("applied":1)"));
  EXPECT_THAT(output_of("route set -8.61,41.15 -8.6,41.15"), HasSubstr("200 m, 1 min 54 s"));
  shell(serve + "curl -s --noproxy '*' $url; kill $!; wait $!");
  EXPECT_THAT(out, HasSubstr(R"("traffic_version":1,"profiles":[{"name":"car","speeds":1)"));
}

TEST_F(Cli, TableReadsAListAsSavedAndWritesEachFormat) {
  const std::string expected =
      "from,to,duration_s,distance_m\n\"K\u00f6ln; \"\"A\"\"\",\"K\u00f6ln; \"\"A\"\"\",0,0\n\"K\u00f6ln; "
      "\"\"A\"\"\",'=1+1,28.8,200\n"
      "'=1+1,\"K\u00f6ln; \"\"A\"\"\",28.8,200\n'=1+1,'=1+1,0,0\n";
  for (const std::string list : {"name,lon,lat\n\"K\u00f6ln; \"\"A\"\"\",-8.61,41.15\n=1+1,-8.6076,41.15\n",
                                 "Tour 7, Monday;;\r\n\r\nLatitude;Kunde;X\r\n41,15;\"K\xf6ln; "
                                 "\"\"A\"\"\";-8,61\r\n;;\r\n41,15\xb0 N;=1+1;8,6076 W\r\n",
                                 "-8.61\t41.15\tK\u00f6ln; \"A\"\n-8.6076\t41.15\t=1+1"}) {
    scratch.write("stops.csv", list);
    EXPECT_EQ(output_of("table set stops.csv"), expected) << list;
  }
  EXPECT_THAT(output_of("table set stops.csv --format wide --annotations distance"),
              testing::EndsWith("\n'=1+1,200,0\n"));
  output_of("table set stops.csv -o out.json");
  const Json table = Json::parse(read_file(scratch / "out.json"));
  EXPECT_EQ(std::tuple(table["names"][1], table["durations"][0][1]), std::tuple("=1+1", 28.8));
  output_of("table set stops.csv -o out.npy");
  EXPECT_THAT(read_file(scratch / "out.npy"), HasSubstr("'shape': (2, 2, 2)"));
}

TEST_F(Cli, TableRefusesAGarbledNameAndTakesAnEncoding) {
  scratch.write("stops.csv", "name,lon,lat,note\nTöölö,-8.61,41.15,\xE9\nB,-8.6076,41.15\n");
  EXPECT_THAT(output_of("table set stops.csv"), HasSubstr("\nTöölö,B,"));
  scratch.write("stops.csv", "name,lon,lat\nT\uFFFDl\uFFFD,-8.61,41.15\nB,-8.6076,41.15\n");
  EXPECT_THAT(output_of("table set stops.csv"), HasSubstr("\nT\uFFFDl\uFFFD,B,"));
  for (const std::string row : {"Caf\xE9,-8.6076,41.15", "B,-8.6076\xB0,41.15"}) {
    scratch.write("stops.csv", "name,lon,lat\nTöölö,-8.61,41.15\n" + row);
    EXPECT_EQ(shell("$W table set stops.csv"), 1);
    EXPECT_THAT(err, testing::ContainsRegex("stops.csv: line 3: .*--encoding"));
  }
  for (const std::string list : {"name,lon,lat\nPlze\xF2,-8.61,41.15\nB,-8.6076,41.15\n",
                                 "\"name,lon,lat\"\n\"Plze\xF2,-8.61,41.15\"\n\"B,-8.6076,41.15\"\n"}) {
    scratch.write("stops.csv", list);
    EXPECT_THAT(output_of("table set stops.csv --encoding windows-1250"), HasSubstr("\nPlzeň,B,"));
  }
  EXPECT_EQ(shell("$W table set stops.csv --encoding klingon"), 2);
  EXPECT_THAT(err, HasSubstr("the encoding \"klingon\" is unknown"));
}

TEST_F(Cli, ATrafficFileTakesAnEncoding) {
  scratch.write("live.csv", "97,98,3.6\xCA\n");  // The Mac's no-break space.
  const std::string route = "route set -8.61,41.15 -8.6,41.15 --traffic live.csv";
  EXPECT_EQ(shell("$W " + route), 1);
  EXPECT_THAT(output_of(route + " --encoding macintosh"), HasSubstr("1 min 54 s"));
  const std::string serve = "$W serve set --port 0 --traffic-file live.csv --traffic-encoding ";
  EXPECT_EQ(shell("timeout 60 " + serve + "klingon"), 2);
  shell(serve + "macintosh 2>log & until grep -qs Serving log; do sleep 0.01; done; kill $!; wait $!; cat log");
  EXPECT_THAT(out, HasSubstr("1 of 1 rows applied"));
}

TEST_F(Cli, TableWritesTabsForTsvAndMarksUtf8OnlyForExcel) {
  const auto written = [&](const std::string& start, const std::string& name, const std::string& file) {
    scratch.write("stops.csv", fmt::format("{}name;lon;lat\n{};-8.61;41.15\nB;-8.6076;41.15\n", start, name));
    output_of("table set stops.csv -o " + file);
    return read_file(scratch / file);
  };
  EXPECT_THAT(written("", "Gate, rear", "out.TSV"),
              testing::StartsWith("from\tto\tduration_s\tdistance_m\nGate, rear\tGate, rear\t0\t0\n"));
  const std::string mark = "\xEF\xBB\xBF";
  const std::string table = "from,to,duration_s,distance_m\nK\u00f6ln,";
  EXPECT_THAT(written("", "K\u00f6ln", "out.csv"), testing::StartsWith(table));
  EXPECT_THAT(written(mark, "K\u00f6ln", "out.csv"), testing::StartsWith(mark + table));
  EXPECT_THAT(written("", "K\xf6ln", "out.csv"), testing::StartsWith(mark + table));
  EXPECT_THAT(written(mark, "Bonn", "out.csv"), testing::StartsWith("from,"));
}

TEST_F(Cli, TableReadsCoordinatesAsTheyAreTypedAndPasted) {
  // Each is the same two stops, with what must be said about it.
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"-8,61;41,15;A\n-8,6076;41,15;B\n", "^$"},
      {"Stops, with lat, lon\nNo, old;Name;Y;X\n1;A;41,15;-8,61\n2;B;41,15;-8,6076\n", "^$"},
      {"Long name,x,y\nA,-8.61,41.15\nB,-8.6076,41.15\n", "^$"},
      {"No,Firm,pickup_lat,pickupLng\n,,°,°\n1,A,41.15,-8.61\n# the rest\n2,B,41.15,-8.6076\n", "^$"},
      {"name,lon,lat\nA,-8.61,41.15\nlat,lon,name\n41.15,-8.6076,B\n", "^$"},
      {"| name | lon | lat |\n|---|---|---|\n| A | \u22128.61 | '41.15 |\n| B | -8.6076 | =\"41.15\" |\n", "^$"},
      {"name,lat,lon\nA,41°09'00\"N,8° 36\u2032 36\u2033 w\nB,N 41 9.0,-8º36.456'\n", "^$"},
      {"name,\"lat, lon\"\nA,\"41.15, -8.61\"\nB,41.15, -8.6076\n", "^$"},
      {"name;Position (LngLat)\nA;(-8,61, 41,15)\nB;-8.6076 41.15\n", "^$"},
      {"\"name,lon,lat\"\n\"A,-8.61,41.15\"\n\"B,-8.6076,41.15\"\n", "^$"},
      {"Day,Kunde,GPSLAT1,NS,londeg,EW\nMon,A,41.15,N,8.61,W\nMon,B,41.15,N,8.6076,W\n", "^$"},
      {"WKT,name\nPOINT (-8.61 41.15),A\n41°09'N 8°36.456'W,B\n", "^$"},
      {"name\tGPS\nA\t41.15, -8.61\nB\t41.15,-8.6076\n", "^$"},
      {"1,A,41.15,-8.61\n2,B,41.15,-8.6076\n", "line 1: read as longitude -8.61 and latitude 41.15.* swapped"},
      {"Nimi,Pituus,Leveys\nA,-8.61,41.15\nB,-8.6076,41.15\n", "line 1: \"Nimi\" is taken for a title"},
      {"name,lon,lat,kg\nA,-8.61,41.15,1\nSubtotal,,,1\nB,-8.6076,41.15,2\nTotal,-17.2176,82.3,3\n",
       "line 3: left out as a total.*line 5: left out as a total"}};
  for (const auto& [list, remark] : cases) {
    scratch.write("stops.csv", list);
    EXPECT_EQ(output_of("table set stops.csv --format wide --annotations distance"),
              "distance_m,A,B\nA,0,200\nB,200,0\n")
        << list;
    EXPECT_THAT(err, testing::ContainsRegex(remark)) << list;
  }
}

TEST_F(Cli, TableKeepsEveryStopAndItsName) {
  scratch.write("stops.csv",
                "name,lon,lat\nTotal,-8.61,41.15\nTotal,-8.6076,41.15\n\"Gate\n2\",-8.61,41.15\nx;=1,-8.61,41.15\n");
  EXPECT_THAT(output_of("table set stops.csv --format wide"),
              testing::StartsWith("duration_s,Total,Total,Gate 2,\"x;'=1\"\n"));
  EXPECT_THAT(err, HasSubstr("line 3: \"Total\" is also the name in line 2"));
  scratch.write("stops.csv", "lon,lat,parcels\n-8.61,41.15,0\n-8.6076,41.15,0\n");
  EXPECT_THAT(output_of("table set stops.csv --format wide"), testing::StartsWith("duration_s,1,2\n"));
}

TEST_F(Cli, TableTellsNamesLikeS1FromLatitudes) {
  scratch.write("stops.csv", "S1,-8.61,41.15\n2 E,-8.6076,41.15\n");
  EXPECT_THAT(output_of("table set stops.csv --format wide"), testing::StartsWith("duration_s,S1,2 E\n"));
}

TEST_F(Cli, TablePutsStopsInTheirStreetsAndNamesThoseThatMoveFar) {
  const Sketch sketch = {
      .picture = "c---d\ne---f\n\n\na---b", .ways = {{"ab", "tunnel=yes"}, {"cdfe", ""}, {"ec", ""}}, .origin = {0, 0}};
  scratch.write("other.osm", sketch.xml());
  output_of("build other.osm -o other");
  scratch.write("stops.csv", "name,street,lon,lat\nA,,0.0009,-0.0036\nB,ec,0.0005,0\n");
  const Json table = Json::parse(output_of("table other stops.csv --format json"));
  EXPECT_THAT(err, testing::MatchesRegex("stops.csv: line 2: \"A\" moves 300 m for this vehicle, to cdfe [^\n]*\n"));
  EXPECT_THAT(table["sources"][1]["name"].get<std::string>(), HasSubstr("ec"));
  output_of("table other stops.csv --snapping default");
  EXPECT_EQ(err, "");
}

TEST_F(Cli, GpxHoldsNoCharacterThatXmlForbids) {
  convert_pbf(sample_map(), scratch / "odd.pbf", "pbf,pbf_compression=none");
  std::string bytes = read_file(scratch / "odd.pbf");
  for (std::size_t at = 0; (at = bytes.find("Unioninkatu", at)) != std::string::npos;) bytes.replace(at, 3, "\uFFFF");
  scratch.write("odd.pbf", bytes);
  output_of("build odd.pbf -o odd");
  EXPECT_THAT(output_of("route odd 24.944,60.166 24.95,60.176 --format gpx"), HasSubstr("<name>\uFFFDoninkatu</name>"));
}

TEST_F(Cli, TableNamesWhatIsWrongWithAList) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"lon,lat\n41.15,-8.61\n41.15,-8.6076\n", "swapped in every row"},
      {"lon,lat\n41.15 N,8.61 W\n41.15,-8.6076\n", "line 2: by its letters.*line 3: .* only if .* swapped"},
      {"lon,lat\n-8.61,41.15\n-8.7,41.15\n-8.61,41.3\n", "line 3: .* km from .*line 4: .*2 of 3 stops"},
      {"lon,lat,lng\n1,2,3\n", R"(line 1: both "lon" and "lng")"},
      {"1.5,-8.61,41.15\n2.5,-8.6,41.15\n", "line 1: cannot tell where the coordinates are"},
      {"name,lon,lat\nA,-8,61,41,15\n", "line 2: it has more cells than the heading"},
      {"name,lon,lat\nA,8°61'W,41.15\nB,,41.15\nC,,\nD,-8.7,41.15\n",
       "line 2: expected a longitude.*line 3: expected a longitude.*line 4: \"C\" has no coordinates.*line 5: .* km"},
      {"x;y\n-8.610.000;41.150.000\n-861;4115\n", "line 2: .*thousands separators.*line 3: .*lose its decimal mark"},
      {"A,-8.61,41.15\nname,lon,lat\n# B,-8.61,41.15\nC,-8.61,41.15\n",
       "line 1: .*above the heading.*line 3: .*a stop or a comment"},
      {"name,lon,lat\n\"A,-8.61,41.15\n\"B\",-8.61,41.15\nC,-8.61,41.15\n", "line 2: a quote opens here"},
      {"n/a,41.15,A\n-8.61,41.15,B\n-8.6076,41.15,C\n", "line 1: expected a longitude"},
      {"Depot;-8,61;41,15\nid;name;lon;lat\n1;A;-8,61;41,15\n2;B;-8,609;41,15\n", "line 1: .*above the heading"},
      {"name,depot_lon,depot_lat,x,y\nA,-8.61,41.15,-8.61,41.15\n", R"(line 1: both "depot_lon" and "x")"},
      {"name,street,lon,lat\nA,a,-8.61,41.15\nB,b,-8.609,41.15\nX-Ray Clinic,Ortega y Gasset,,\n",
       "line 4: .* has no coordinates"},
      {"name,lon,lat\n", "at least two stops"},
      {"PK\x03\x04", "save it as CSV"}};
  for (const auto& [list, message] : cases) {
    scratch.write("stops.csv", list);
    EXPECT_EQ(shell("$W table set stops.csv -o out.csv"), 1) << list;
    EXPECT_THAT(err, testing::ContainsRegex(message));
  }
  EXPECT_FALSE(exists(scratch / "out.csv"));
}

TEST_F(Cli, CompletionAndTheManualPageKnowTheFlags) {
  scratch.write("complete", output_of("completion bash") +
                                R"(COMP_WORDS=(waymark "$@") COMP_CWORD=$#
                                   _waymark waymark "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}")");
  const std::vector<std::pair<std::string, std::string>> cases = {{"co", "compare completion\n"},
                                                                  {"serve set --max-tab", "--max-table-size\n"},
                                                                  {"route set --format g", "geojson gpx\n"},
                                                                  {"route set --steps --hei", "--height\n"},
                                                                  {"completion z", "zsh\n"},
                                                                  {"table set -o ''", "\n"}};
  for (const auto& [typed, offered] : cases) {
    shell("bash complete " + typed);
    EXPECT_EQ(out, offered) << typed << err;
  }
  EXPECT_THAT(output_of("man"), AllOf(HasSubstr(".SS waymark table DATASET STOPS\n"), HasSubstr("\\-\\-axle\\-load"),
                                      HasSubstr("long|wide|json|npy")));
}

TEST_F(Cli, AnInterruptedKilledOrStarvedBuildLeavesTheOldDataset) {
  const std::string version = describe(scratch / "set").version;
  scratch.write("town.osm", RandomTown(1, 50).xml());
  // Standard error is a pipe that is already full, so the build cannot get past its first line of progress.
  const std::string stall =
      "rm -f pipe; mkfifo pipe; exec 3<>pipe; head -c 65536 /dev/zero >&3; $W build town.osm -o set 2>&3 & "
      "until [ -e .set.*/incoming ]; do sleep 0.01; done; ";
  EXPECT_EQ(shell(stall + "kill -TERM $!; head -c 65536 <&3 >/dev/null; wait $!"), 128 + SIGTERM);
  EXPECT_NE(shell("ls -d .set.*"), 0);
  EXPECT_EQ(shell(stall + "kill -KILL $!; wait $!"), 128 + SIGKILL);
  EXPECT_EQ(shell("ulimit -f 200; $W build town.osm -o set"), 1);
  EXPECT_THAT(err, HasSubstr("waymark: set: cannot write the dataset"));
  EXPECT_NE(shell("ls -d .set.*"), 0);
  EXPECT_EQ(describe(scratch / "set").version, version);
  EXPECT_GT(verify(scratch / "set").routes, 0);
}

}  // namespace
}  // namespace waymark::test
