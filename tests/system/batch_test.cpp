#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/cli_fixture.h"

namespace waymark::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Cli, PairsAreReadAsPeopleSaveThem) {
  for (const char* file : {
           "id,from_lon,from_lat,to_lon,to_lat\nA,-8.61,41.15,-8.6088,41.15\n",
           "\xEF\xBB\xBFTo Latitude;To Longitude;ID;Origin Lat;Origin Lng\r\n41,15;-8,6088;A;41,15;-8,61\r\n;;;;\r\n",
           "Tuesday\n\nname\tlat1\tlon1\tlat2\tlon2\nA\t41.15\t-8.61\t41.15\t-8.6088",
           "id,origin,destination\nA,\"41.15, -8.61\",\"41.15, -8.6088\"\n",
           "id,lon,lat,dest_lon,dest_lat\nA,8.61 W,41.15 N,8.6088 W,41.15 N\n",
           "id,depot x,depot y,shop x,shop y\nA,-8.61,41.15,-8.6088,41.15\n",
           "\"id,olon,olat,dlon,dlat\"\n\"A,-8.61,41.15,-8.6088,41.15\"\n",
           "A,41.15,-8.61,41.15,-8.6088\n",
       }) {
    scratch.write("pairs.csv", file);
    EXPECT_EQ(output_of("route set --pairs pairs.csv"), "id,duration_s,distance_m,error\nA,14.5,100.5,\n") << file;
  }
}

TEST_F(Cli, PairsKeepTheirOrderAndTellWhyThereIsNoRoute) {
  std::string file = "from_lon,from_lat,to_lon,to_lat\n";
  std::string expected = "id,duration_s,distance_m,error\n";
  for (int row = 1; row <= 40'000; row += 2) {
    file += "-8.6100000,41.1500000,-8.6088000,41.1500000\n-8.61,41.15,0,0\n";
    expected += fmt::format("{},14.5,100.5,\n{},,,no road is near the destination\n", row, row + 1);
  }
  scratch.write("pairs.csv", file);
  EXPECT_TRUE(output_of("route set --pairs pairs.csv") == expected);
  EXPECT_THAT(err, HasSubstr("40,000 pairs, 20,000 without a route"));

  scratch.write("pairs.csv", file + "-8.61,41.15,-8.6088,\n");
  EXPECT_EQ(shell("$W route set --pairs pairs.csv -o result.csv"), 1);
  EXPECT_THAT(err, HasSubstr("pairs.csv: line 40002: expected a latitude in degrees, but found nothing"));
  EXPECT_FALSE(std::filesystem::exists(scratch / "result.csv"));
}

TEST_F(Cli, PairsTellTheirOwnFaultsFromThoseOfTheOptions) {
  for (const char* heading : {"lon0,lat0,lon1,lat1", "lon,lat,lon.1,lat.1", "lon,lat,lon_1,lat_1", "x1,y1,x2,y2"}) {
    scratch.write("pairs.csv", std::string(heading) + "\n-8.61,41.15,0,0\n,,-8.61,41.15\n");
    EXPECT_EQ(output_of("route set --pairs pairs.csv"),
              "id,duration_s,distance_m,error\n1,,,no road is near the destination\n2,,,it has no origin\n")
        << heading;
  }
  scratch.write("pairs.csv", "d_lon,d_lat,lon,lat\n0,0,-8.61,41.15\n");
  EXPECT_THAT(output_of("route set --pairs pairs.csv"), HasSubstr("near the destination"));
  EXPECT_EQ(shell("$W route set --pairs pairs.csv --waypoints '0;3' -o result.csv"), 1);
  EXPECT_FALSE(std::filesystem::exists(scratch / "result.csv"));
}

TEST_F(Cli, PairsTakeATimeEach) {
  scratch.write("speeds.csv", "class,hours,factor\nall,Mo-Fr 08:00-09:00,0.5\n");
  output_of("build map.osm -o set --speeds speeds.csv --timezone Europe/Lisbon");
  const std::string places = ",-8.61,41.15,-8.6088,41.15\n";
  scratch.write("pairs.csv",
                "id,departure,from_lon,from_lat,to_lon,to_lat\n=1,07.05.2030 8:00" + places + "2," + places);
  EXPECT_EQ(output_of("route set --pairs pairs.csv"),
            "id,duration_s,distance_m,departure,arrival,error\n'=1,28.9,100.5,2030-05-07T08:00:00+01:00,2030-05-07T08:"
            "00:29+01:00,\n2,14.5,100.5,,,\n");
  scratch.write("pairs.csv", "id,time (local),from_lon,from_lat,to_lon,to_lat\n1,08:00" + places);
  EXPECT_THAT(output_of("route set --pairs pairs.csv --depart-at 2030-05-07T03:00Z"),
              HasSubstr("28.9,100.5,2030-05-07T08:00"));
  for (const std::string heading : {"Time (arrival)", "Departure (UTC+0)"}) {
    scratch.write("pairs.csv", fmt::format("id,{},from_lon,from_lat,to_lon,to_lat\n1,08:00{}", heading, places));
    EXPECT_EQ(shell("$W route set --pairs pairs.csv"), 1);
    EXPECT_THAT(err, HasSubstr("is not understood"));
  }
  for (const auto& [time, cause] : {std::pair("5/7/2030 8:00", "day or its month"), {"47610.33", "expected a time"}}) {
    scratch.write("pairs.csv", std::string("id,departure,from_lon,from_lat,to_lon,to_lat\n1,") + time + places);
    EXPECT_EQ(shell("$W route set --pairs pairs.csv"), 1);
    EXPECT_THAT(err, AllOf(HasSubstr("line 2"), HasSubstr(cause)));
    EXPECT_EQ(out, "");
  }
}

TEST_F(Cli, ATableTakesSourcesAndDestinationsApart) {
  scratch.write("depots.csv", "name,lon,lat\nD,-8.61,41.15\n");
  scratch.write("shops.csv", "lat;lon;name\n41,15;-8,6088;b\n41,15;-8,6;c\n");
  const std::string table = "table set --sources depots.csv --destinations shops.csv ";
  EXPECT_EQ(output_of(table + "--annotations distance,toll_distance"),
            "from,to,distance_m,toll_distance_m\nD,b,100.5,0\nD,c,200,0\n");
  EXPECT_EQ(output_of(table + "--format wide"), "duration_s,b,c\nD,14.5,28.8\n");
  EXPECT_EQ(nlohmann::json::parse(output_of(table + "--format json"))["destination_names"][1], "c");
  EXPECT_THAT(output_of("table set shops.csv --destinations depots.csv"), HasSubstr("\nc,D,"));
  EXPECT_EQ(shell("$W table set --sources depots.csv"), 2);
}

TEST_F(Cli, TripAndIsochroneTakeListsAndOptions) {
  scratch.write("stops.csv", "name,lon,lat\nwest,-8.61,41.15\neast,-8.6,41.15\nmiddle,-8.6088,41.15\n");
  const std::string trip = "trip set stops.csv --source first --destination any --roundtrip=false ";
  EXPECT_THAT(output_of(trip), AllOf(StartsWith("200 m"), HasSubstr("via  middle, "), HasSubstr("to   east, ")));
  output_of(trip + "-o tour.csv");
  EXPECT_THAT(read_file(scratch / "tour.csv"),
              StartsWith("name,lon,lat,duration_s,distance_m\nwest,-8.610000,41.150000,0,0\nmiddle,"));
  EXPECT_EQ(
      nlohmann::json::parse(output_of("trip set -8.61,41.15 -8.6,41.15 --format json"))["trips"][0]["legs"].size(), 2);
  EXPECT_EQ(nlohmann::json::parse(output_of("isochrone set -8.61,41.15 --seconds 5,10"))["features"].size(), 2);
}

TEST_F(Cli, TheConfigFileHoldsZonesAndARealVehicle) {
  scratch.write(
      "centre.geojson",
      R"({"type": "Polygon", "coordinates": [[[-8.6088, 41.14], [-8.5, 41.14], [-8.5, 41.16], [-8.6088, 41.16]]]})");
  const std::string van =
      "[presets.van]\nprofile = 'car'\ntop_speed = 18\nfactors = { residential = 2 }\nradius = 50\n";
  scratch.write("fleet.toml", van + "[zones.centre]\narea = 'centre.geojson'\nrule = 'destination_only'\n");
  const std::string route = "route set --config fleet.toml --profile van -8.61,41.15 ";
  const auto leg =
      nlohmann::json::parse(output_of(route + "-8.6076,41.15 --breakdown --format json"))["routes"][0]["legs"][0];
  EXPECT_EQ(leg["duration"], 40);
  EXPECT_EQ(leg["weight"], 80);
  EXPECT_NEAR(leg["distance_by_zone"]["centre"], 100, 1);
  EXPECT_EQ(shell("$W " + route + "0,0"), 1);

  for (const auto& [zone, cause] : {std::pair("area = 'centre.geojson'", "fleet.toml:6: the zone centre needs"),
                                    {"area = 'gone.geojson'", "fleet.toml:7: gone.geojson"},
                                    {"hour = '07:00-19:00'", "fleet.toml:7: the option \"hour\" is unknown"}}) {
    scratch.write("fleet.toml", van + "[zones.centre]\n" + zone);
    EXPECT_EQ(shell("$W " + route + "-8.6076,41.15"), 1);
    EXPECT_THAT(err, HasSubstr(cause));
  }
}

TEST_F(Cli, AFlagIsNeverTakenForAPath) {
  EXPECT_EQ(shell("$W compare set --queries 5 --report --json"), 2);
  EXPECT_FALSE(std::filesystem::exists(scratch / "--json"));
}

}  // namespace
}  // namespace waymark::test
