#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/files.h"
#include "waymark/traffic.h"

namespace waymark::test {
namespace {

using testing::HasSubstr;

std::string rows_of(std::string_view csv, std::string_view encoding = {}) {
  std::string text;
  for (const LiveSpeed& speed : parse_traffic_csv(csv, encoding)) {
    const auto* way = std::get_if<Way>(&speed.road);
    text += way != nullptr
                ? fmt::format("w{}/{}", way->id, static_cast<int>(way->direction))
                : fmt::format("{}>{}", std::get<NodePair>(speed.road).from, std::get<NodePair>(speed.road).to);
    text += fmt::format("={}", speed.speed_kmh.value_or(-1));
    text += speed.expires ? fmt::format("@{} ", std::chrono::system_clock::to_time_t(*speed.expires)) : " ";
  }
  return text;
}

std::string as_utf16(std::string_view ascii, std::string start) {
  for (const char letter : ascii) start += {letter, '\0'};
  return start;
}

TEST(TrafficCsv, ReadsFilesAsSpreadsheetsSaveThem) {
  for (const std::string& csv :
       std::vector<std::string>{"12345678901,-2,12.5\n3,4,0", "\uFEFF12345678901,-2,12.5\r\n3,4,0\r\n\r\n,,\r\n",
                                "12345678901,-2,12.5,3.1,a comment; with more\r3,4,0,,\r",
                                "12345678901;-2;12,5\n3;4;0\n", "sep=|\n12345678901|-2|12.5\n3|4|closed\n",
                                "# From the feed; hourly\n 12345678901 , -2 , 12.5 \n\"3\",\"4\",\"0\"\n",
                                "\"12,345,678,901\",-2.0,\"12,5\"\n3.00,4,0.0\n",
                                "Stra\337ensperren\n\nVon;Nach;Tempo\n12.345.678.901;-2;12,5\n3;4;0\n",
                                ("Closures,,,\nNote,Speed (km/h),to_osm_node,From OSM ID\n\"two\nlines, "
                                 "\"\"quoted\"\"\",12.5,-2,12345678901\n,0,4,3\n"),
                                as_utf16("from\tto\tspeed\r\n12345678901\t-2\t12,5\r\n3\t4\t0\r\n", "\xFF\xFE"),
                                as_utf16("12345678901,-2,12.5\n3,4,0\n", "")}) {
    EXPECT_EQ(rows_of(csv), "12345678901>-2=12.5 3>4=0 ") << csv;
  }
  EXPECT_EQ(rows_of("\"1,234,567\",\"1,234,568\",closed\n"), "1234567>1234568=0 ");
  EXPECT_EQ(rows_of(""), "");
  EXPECT_EQ(rows_of("from,to,speed\n"), "");
}

TEST(TrafficCsv, AHeadingBringsWaysAndExpiry) {
  EXPECT_EQ(rows_of("way_id,speed,Dir,Expires (UTC)\n7,30,forward,1893456001\n"), "w7/1=30@1893456001 ");
  EXPECT_EQ(rows_of("from,to,way,direction,speed,expires\n1,2,,,clear,\n,,7,Backward,0,2030-01-01T01:00+01:00\n"
                    ",,8,forward,5,1893456001\n,,9,,5,2030-01-01 00:00:02.5Z\n"),
            "1>2=-1 w7/2=0@1893456000 w8/1=5@1893456001 w9/0=5@1893456002 ");
  const auto before = std::chrono::system_clock::now();
  EXPECT_GE(parse_traffic_csv("way,speed,ttl\n7,0,600")[0].expires, before + std::chrono::minutes(10));
}

TEST(TrafficCsv, ReadsEachSpellingOfATime) {
  for (const std::string time :
       {"2030-01-01T00:00:00Z", "2030-01-01T00:00Z", "2030-01-01 00:00:00.999999999999 UTC", "2030-01-01T05:30+05:30",
        "2030-01-01 05:30:00 +0530", "2029-12-31T21:00-03", "20300101T000000Z", "20300101T0100+01", "20300101 00:00Z",
        "20300101T00:00:00Z", "2030-01-01T0000Z", "2030-01-01T000000Z"}) {
    EXPECT_EQ(rows_of(fmt::format("way,speed,expires\n1,0,{0}\n2,0,2030-01-01T00:01Z\n3,0,{0}\n", time)),
              "w1/0=0@1893456000 w2/0=0@1893456060 w3/0=0@1893456000 ")
        << time;
  }
  EXPECT_EQ(rows_of("way,speed,expires\n1,0,2030-01-01T01:00:00.1Z\n2,0,2030-01-01T01:00:00.2+01\n"),
            "w1/0=0@1893459600 w2/0=0@1893456000 ");
  for (const std::string time :
       {"2030-02-29T00:00Z", "2030-01-01T24:00Z", "2030-01-01Z", "2030-01-01T10Z", "30-01-01T00:00Z",
        "1969-01-01T00:00Z", "2201-01-01T00:00Z", "2030-01-01T00:00 CET", "2030-01-01T00:00Z+01", "01-02-2030 00:00Z",
        "2030111 1800Z", "2030-05-01T180Z", "2030-5-1T8:0Z"}) {
    EXPECT_THAT(error_of(ErrorCode::kInvalidValue, [&] { rows_of("way,speed,expires\n1,0," + time); }),
                HasSubstr("line 2: expected a time with its zone"));
  }
}

TEST(TrafficCsv, AStrayByteMattersOnlyInAColumnThatIsRead) {
  EXPECT_EQ(rows_of("1,2,30\u00A0,Töölö\n3,4,0,Caf\xE9\n"), "1>2=30 3>4=0 ");
  EXPECT_THAT(error_of(ErrorCode::kInvalidValue, [] { rows_of("1,2,30,Töölö\n3,4,5\xA0\n"); }),
              testing::ContainsRegex("line 2: .*--encoding"));
  EXPECT_EQ(rows_of("1,2,30\xCA\n", "macintosh"), "1>2=30 ");
}

TEST(TrafficCsv, RefusesWhatItWouldMisread) {
  for (const auto& [csv, cause] : std::vector<std::pair<std::string, std::string>>{
           {"4435014134,2306280125,02306280125,4435014134,0", "line 1: several rows"},
           {"1,2,02,1,0", "line 1: several rows"},
           {"1,2,0,,works2,1,0,,works", "line 1: several rows"},
           {"# closures1,2,0", "line 1: several rows"},
           {"1,2,5,,\"works\n2,1,0,,done\"\n3,4,0\n", "line 1: a quote runs on"},
           {"note,way,speed\n\"a,7,closed\n\"b\",8,0\n", "line 2: a quote runs on"},
           {"from,to,speed\n1,2,0,5\n", "line 2: a number seems"},
           {"von,nach,tempo\n1,2,0,5\n", "line 2: a number seems"},
           {"way,speed\n27,193,116,0\n", "line 2: a number seems"},
           {"way,speed,ttl\n7,0,3,600\n", "line 2: a number seems"},
           {"way,speed,starts\n7,0,2150-01-01T00:00Z\n", "line 2: it starts later"},
           {"way,speed,date_from\n7,0,2020-01-01\n", "line 2: \"2020-01-01\" in column 3 would be ignored"},
           {"way,speed,unit\n7,30,furlongs\n", "line 2: expected km/h, mph"},
           {"way,direction,speed,note\n10,forward,30,\"pothole\n11,both,0,pipe 5\"\n", "line 2: a quote runs on"},
           {"\uFEFF# works1001;1002;0", "line 1: several rows"},
           {"way,speed,overallEndTime\n7,0,1.5.2020\n", "in column 3 would be ignored"},
           {"way,speed,duration_min\n7,0,90\n", "in column 3 would be ignored"},
           {"way,speed,measure\n7,30,MPH\n", "in column 3 would be ignored"},
           {"way,speed,ttl,note\n7,0,3,600\n", "line 2: a number seems"},
           {"n1,n2,closed\n3,4,0\n", "line 1: expected from_osm_node"},
           {"n4711,n4712,slow\n3,4,0\n", "line 1: expected from_osm_node"},
           {"way;speed;ttl\n7;0;3,600\n", "line 2: expected seconds without"}})
    EXPECT_THAT(error_of(ErrorCode::kInvalidValue, [&, &csv = csv] { parse_traffic_csv(csv); }), HasSubstr(cause))
        << csv;
}

TEST(TrafficCsv, ReadsUnitsPeriodsAndGroupedSeconds) {
  EXPECT_EQ(rows_of("way,speed,unit\n7,10,mph\n8,10,km/h\n9,10,\n"), "w7/0=16.09344 w8/0=10 w9/0=10 ");
  EXPECT_EQ(rows_of("way,speed,valid_from,valid_to\n7,0,2020-01-01T00:00Z,2020-01-02T00:00Z\n"), "w7/0=0@1577923200 ");
  EXPECT_EQ(rows_of("way,speed,end_time,start_lat,timestamp\n7,0,1577923200,49.4,5\n"), "w7/0=0@1577923200 ");
  EXPECT_EQ(rows_of("way,speed,unit_id\n7,10,T42\n"), "w7/0=10 ");
  EXPECT_EQ(rows_of("from,to,speed\n1,2,0,works\n"), "1>2=0 ");
  EXPECT_EQ(rows_of("way,speed,today,period,note\n7,0,2020-01-01,am,\"Works\nHigh St 12, 14\"\n"), "w7/0=0 ");
  EXPECT_EQ(rows_of("1001,1002,30,1,2"), "1001>1002=30 ");
  const auto seconds = [](const std::string& csv) {
    return std::chrono::round<std::chrono::minutes>(
               parse_traffic_csv(csv).at(0).expires.value_or(std::chrono::system_clock::time_point()) -
               std::chrono::system_clock::now())
               .count() *
           60;
  };
  EXPECT_EQ(seconds("way,speed,ttl\n\"27,193,116\",0,\"3,600\"\n"), 3600);
  EXPECT_EQ(seconds("way;speed;ttl\n27.193.116;0;3.600\n"), 3600);
  EXPECT_EQ(seconds("way,speed,ttl\n7,0,600.000\n"), 600);
}

TEST(TrafficCsv, NamesTheLineAndTheCauseOfAMistake) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"1,2,3\n\n4,5\n", "line 3: expected a speed"},
      {"1,2\n", "line 1: expected a speed"},
      {"1,2,3\r\n4,5,-6\r\n", "line 2: expected a speed"},
      {"1,2,nan\n", "line 1: expected a speed"},
      {"1,2,30 mph\n", "found \"30 mph\""},
      {"1,x,3\n", "line 1: expected an OSM node id in column 2"},
      {"1.5,2,3\n", "line 1: expected an OSM node id in column 1"},
      {"99999999999999999999,2,3\n", "line 1: expected an OSM node id"},
      {"0.500,2,3\n", "line 1: expected an OSM node id in column 1"},
      {"1,2,+-0\n", "line 1: expected a speed"},
      {"sep=§\n1§2§3\n", "line 1: sep= takes an ASCII character"},
      {"sep=\"\n1\"2\"3\n", "line 1: sep= takes an ASCII character"},
      {"way,speed,expires\n1,2,2030-01-01T10:00+24:00\n", "line 2: expected a time with its zone"},
      {"way,speed,expires\n1,2,2030-01-01T10:00+01:60\n", "line 2: expected a time with its zone"},
      {"1.23457E+10,2,3\n", "has lost digits"},
      {"1,2,3\nfrom,to,speed\n", "line 2"},
      {"not,a,csv\n", "line 1: expected from_osm_node"},
      {"<html>\n<body>Bad gateway</body>\n", "line 1: expected from_osm_node"},
      {"1,2,3,,\"a\nb\"\n4,5,\"6\n", "line 3: a quote is not closed"},
      {"from,to,speed_mph\n1,2,3\n", "must be in km/h"},
      {"from,to,length_m,flow\n1,2,3,0\n", "line 1: the heading must name"},
      {"way,speed,expiry date\n1,2,3\n", "would be ignored"},
      {"#REF!,#REF!,0\n", "line 1: expected an OSM node id"},
      {"to,speed,note\n1,2,3\n", "line 1: the heading must name"},
      {"way,speed,expires\n1,2,2030-01-01 10:00\n", "line 2: expected a time with its zone"},
      {"way,speed,expires\n1,2,46382\n", "line 2: expected a time with its zone"},
      {"way,speed,direction\n1,2,north\n", "forward, backward or both"},
      {std::string("PK\x03\x04", 4), "workbook"}};
  for (const auto& test : cases)
    EXPECT_THAT(error_of(ErrorCode::kInvalidValue, [&] { parse_traffic_csv(test.first); }), HasSubstr(test.second));
}

}  // namespace
}  // namespace waymark::test
