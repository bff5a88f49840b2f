#include <gmock/gmock.h>

#include <cstdlib>

#include "http/server/server.h"
#include "tests/support/client.h"
#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Page, ServesOnlyItsOwnFilesUnderAStrictPolicy) {
  const SketchMap map(road_with_bypass(""));
  const http::Server server(map.router(), {.port = 0, .base_map_url = "https://{s}.tiles.example/{z}/{x}/{y}.png"});
  Client client(server.port());
  EXPECT_THAT(client.get("/web/leaflet.js?v=1", "Accept-Encoding: gzip\r\n").head,
              AllOf(HasSubstr("text/javascript"), HasSubstr("Content-Security-Policy: default-src 'none';"),
                    HasSubstr("img-src 'self' data: https://*.tiles.example;"), Not(HasSubstr("unsafe"))));
  for (const std::string name : {"", "../CMakeLists.txt", "report.style", "%2e%2e/x.js"})
    EXPECT_EQ(client.get("/web/" + name).status, 404) << name;
  EXPECT_THAT(client.get("/explore/v1/car/8,47;8,47?limit=100001").body, HasSubstr("TooBig"));
  for (const std::string url : {"tiles.example/{z}", "https://a.example; script-src */{z}", "https://a.example/"})
    error_of(ErrorCode::kInvalidOptions,
             [&] { const http::Server other(map.router(), {.port = 0, .base_map_url = url}); });
}

TEST(Page, TheReportStandsAloneAndKeepsNamesAsText) {
  const Scratch scratch;
  build_in(scratch, {scratch.write("<script>{0}.osm.pbf", read_file(sample_map()))});
  const std::string command = "cd '" + scratch.path().string() + "' && '" + program().string() +
                              "' compare dataset --queries 10 --report r.html >out && '" + program().string() +
                              "' compare dataset --queries 10 --report cut.html --epsilon 1.5 --height 4 --avoid "
                              "'24.93,60.16;24.96,60.16;24.96,60.172;24.93,60.172' >out && '" +
                              program().string() +
                              "' compare dataset --queries 10 --report timed.html --depart-at 2030-05-07T09:00Z >out";
  ASSERT_EQ(std::system(command.c_str()), 0);
  EXPECT_THAT(read_file(scratch / "cut.html"),
              AllOf(HasSubstr("; height \"4\""), HasSubstr("has no route"), HasSubstr("above epsilon times that")));
  EXPECT_THAT(read_file(scratch / "timed.html"), HasSubstr("leave the departure time out"));
  const std::string page = read_file(scratch / "r.html");
  EXPECT_THAT(page, AllOf(HasSubstr("&#60;script&#62;{0}.osm.pbf"), Not(HasSubstr("<script")), Not(HasSubstr("http:")),
                          Not(HasSubstr("nan")), HasSubstr("OpenStreetMap"), HasSubstr("class='roads' d='M")));
  for (const Algorithm algorithm : kAlgorithms) {
    const std::string name(to_string(algorithm));
    EXPECT_THAT(page, AllOf(HasSubstr("<tr class='" + name), HasSubstr("series " + name), HasSubstr("What " + name)));
  }
}

}  // namespace
}  // namespace waymark::test
