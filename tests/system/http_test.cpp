#include <fmt/format.h>
#include <gmock/gmock.h>

#include <deque>
#include <nlohmann/json.hpp>

#include "http/server/server.h"
#include "tests/support/client.h"
#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

class Http : public testing::Test {
 protected:
  std::string places(const std::string& names) const {
    std::string text;
    for (const char name : names)
      text += fmt::format("{}{:.6f},{:.6f}", text.empty() ? "" : ";", map.at(name).lon, map.at(name).lat);
    return text;
  }

  Json get(const std::string& service, const std::string& names, const std::string& options = "") {
    return Json::parse(client.get(fmt::format("/{}/v1/driving/{}{}", service, places(names), options)).body);
  }

  SketchMap map{{.picture = "a-1-b---c\n\n\nx-y",
                 .ways = {{"ab", "maxspeed=45,name=&quot;K\xC3\xA4&#10;&lt;\\"}, {"bc", "maxspeed=90"}, {"xy", ""}},
                 .origin = {0, 0}}};
  http::Server server{map.router(), {.port = 0, .threads = 2}};
  Client client{server.port()};
};

TEST_F(Http, RouteHasOsrmsShape) {
  const Json reply =
      get("route", "1c", "?geometries=geojson&overview=full&annotations=nodes,distance,speed&generate_hints=false");
  EXPECT_EQ(reply, Json::parse(R"({"code": "Ok",
    "routes": [{"weight_name": "routability", "weight": 20, "duration": 20, "distance": 300,
      "geometry": {"type": "LineString", "coordinates": [[0.000899, 0], [0.001799, 0], [0.003597, 0]]},
      "legs": [{"steps": [], "summary": "", "weight": 20, "duration": 20, "distance": 300,
                "annotation": {"nodes": [97, 98, 99], "distance": [100, 200], "speed": [10, 20]}}]}],
    "waypoints": [{"location": [0.000899, 0], "name": "\"K\u00e4\n<\\", "distance": 0},
                  {"location": [0.003597, 0], "name": "bc", "distance": 0}]})"));
}

TEST_F(Http, RouteOptionsShapeTheReply) {
  EXPECT_EQ(get("route", "ac")["routes"][0]["geometry"], "???oU");
  EXPECT_EQ(get("route", "ac", "?geometries=polyline6")["routes"][0]["geometry"], "???y_F");
  EXPECT_FALSE(get("route", "ac", "?overview=false")["routes"][0].contains("geometry"));
  EXPECT_FALSE(get("route", "ac", "?skip_waypoints=true").contains("waypoints"));
  EXPECT_EQ(get("route", "ac", "?annotations=true")["routes"][0]["legs"][0]["annotation"].size(), 7);
  const Json stats = get("route", "ac", "?algorithm=astar&stats=true")["stats"];
  EXPECT_EQ(stats["algorithm"], "astar");
  EXPECT_GT(stats["settled"], 0);
  EXPECT_EQ(stats["dataset_version"], map.router().info().version);
}

TEST_F(Http, MarksARouteAsInexactOnlyIfAskedToHurry) {
  for (const std::string options : {"", "?algorithm=hpa", "?algorithm=alt&epsilon=1"})
    EXPECT_FALSE(get("route", "ac", options)["routes"][0].contains("exact")) << options;
  const Json route = get("route", "ac", "?algorithm=astar&epsilon=1.25")["routes"][0];
  EXPECT_EQ(route["exact"], false);
  EXPECT_EQ(route["epsilon"], 1.25);
}

TEST_F(Http, AcceptsWhatRealClientsSend) {
  for (const std::string target :
       {"0,0;0.003597,0?&alternatives=false&steps=false&hints=;&", "0,0;3.597e-03,0.json?hints=a==;b==",
        "0%2C0%3B0.003597%2C0?radiuses=35000%3Bunlimited&bearings=;&approaches=unrestricted;",
        "polyline(???oU)?overview=full", "polyline6(%3F%3F%3Fy_F)?"}) {
    const Json reply = Json::parse(client.get("/route/v1/car/" + target).body);
    EXPECT_NEAR(reply.at("routes").at(0).at("distance").get<double>(), 400, 0.5) << target;
  }
}

TEST_F(Http, ErrorsHaveOsrmsCodesAndACause) {
  const std::string two = "/v1/car/" + places("ac");
  const std::vector<std::array<std::string, 3>> cases = {
      {"/route", "InvalidUrl", "malformed close to position 6"},
      {"//route" + two, "InvalidUrl", "position 1"},
      {"/fly" + two, "InvalidService", "Service fly not found!"},
      {"/route/v2/car/0,0;0,0", "InvalidVersion", "not found"},
      {"/route/v1/car/0,0;0,nan", "InvalidQuery", "position 18"},
      {"/route/v1/car/polyline(?)", "InvalidQuery", "polyline"},
      {"/route/v1/car/0,0;0,0?colour=%FF", "InvalidQuery", "position 22: the option \"colour\""},
      {"/route" + two + "?overview=%FF", "InvalidQuery", "simplified or full or false"},
      {"/route/v1/car/0,0", "InvalidOptions", "at least two"},
      {"/table/v1/car/0,0", "InvalidOptions", "at least two"},
      {"/route" + two + "?radiuses=1", "InvalidOptions", "radiuses size 1 does not match coordinate size 2"},
      {"/route" + two + "?bearings=400,5;", "InvalidOptions", "bearing of coordinate 0"},
      {"/table" + two + "?sources=2", "InvalidOptions", "out of range"},
      {"/table" + two + "?fallback_speed=0", "InvalidOptions", "above 0"},
      {"/nearest" + two, "InvalidOptions", "Only one"},
      {"/route/v1/car/0,0;200,0", "InvalidValue", "Invalid coordinate value."},
      {"/table/v1/car/0,0;0,91", "InvalidOptions", "Coordinates are invalid"},
      {"/route/v1/boat/0,0;0,0", "InvalidValue", "has: car"},
      {"/route" + two + "?algorithm=magic", "InvalidValue", "dijkstra, bidijkstra"},
      {"/route" + two + "?epsilon=2", "InvalidOptions", "astar or alt"},
      {"/route" + two + "?algorithm=alt&epsilon=0.2", "InvalidValue", "from 1 to 100"},
      {"/table/v1/car/0,0;1,1;2,2?radiuses=;5;5", "NoSegment", "Could not find a matching segment for coordinate 1"},
      {"/nearest/v1/car/1,1?radiuses=5", "NoSegment", "matching segments"},
      {"/route/v1/car/" + places("ax"), "NoRoute", "No route"},
      {"/nearest/v1/car/0,0?number=101", "TooBig", "maximum (100)"},
      {"/route" + two + ".flatbuffers", "NotImplemented", "flatbuffers"},
      {"/route" + two + "?alternatives=4", "TooBig", "alternatives"},
      {"/route" + two + "?waypoints=1", "InvalidValue", "waypoints"},
      {"/table" + two + "?exclude=tolls", "InvalidQuery", "exclude"},
      {"/trip" + two + "?source=last", "InvalidQuery", "any or first"}};
  for (const auto& [target, code, cause] : cases) {
    SCOPED_TRACE(target);
    const Client::Response response = client.get(target);
    EXPECT_EQ(response.status, 400);
    EXPECT_THAT(response.head, HasSubstr("Access-Control-Allow-Origin: *\r\n"));
    EXPECT_THAT(response.head, HasSubstr("Content-Type: application/json; charset=UTF-8\r\n"));
    EXPECT_EQ(Json::parse(response.body)["code"], code);
    EXPECT_THAT(Json::parse(response.body)["message"].get<std::string>(), HasSubstr(cause));
  }
}

TEST_F(Http, TableAndNearestHaveOsrmsShape) {
  EXPECT_EQ(get("table", "acx", "?sources=0;2&skip_waypoints=true"),
            Json::parse(R"({"code":"Ok","durations":[[0,30,null],[null,null,0]]})"));
  const Json table = get("table", "acx", "?destinations=2&annotations=distance&fallback_speed=10");
  EXPECT_EQ(table["distances"], Json::parse("[[300],[500],[0]]"));
  EXPECT_EQ(table["fallback_speed_cells"], Json::parse("[[0,0],[1,0]]"));
  EXPECT_EQ(table["sources"].size(), 3);
  EXPECT_FALSE(table.contains("durations"));
  EXPECT_EQ(get("nearest", "1", "?number=2")["waypoints"][1]["nodes"], Json::parse("[98,99]"));
}

TEST_F(Http, StreamedTablesEqualBufferedOnesAndSuitVroom) {
  std::string names;
  for (int i = 0; i < 90; ++i) names += "acx";
  const http::Server streaming(map.router(), {.port = 0, .max_buffered_cells = 10});
  for (const std::string format : {"", ".npy"}) {
    const std::string target =
        fmt::format("/table/v1/car/{}{}?annotations=duration,distance&fallback_speed=5", places(names), format);
    for (const std::string headers : {"Connection: close\r\n", ""}) {
      Client vroom(streaming.port());
      const Client::Response response = vroom.get(target, headers);
      EXPECT_TRUE(response.body == client.get(target).body);
      EXPECT_THAT(response.head, testing::AllOf(Not(HasSubstr("chunked")), Not(HasSubstr("{"))));
      EXPECT_EQ(response.head.find("Connection: close") != std::string::npos, format.empty() || !headers.empty());
    }
  }
}

// Byte for byte what VROOM 1.14 sends. It reads to the end, and takes all between the outermost braces for JSON.
TEST_F(Http, AnswersVroomsOwnRequests) {
  const auto ask = [&](const std::string& service, const std::string& names, const std::string& options) {
    Client vroom(server.port());
    std::string radiuses = "35000";
    for (std::size_t i = 1; i < names.size(); ++i) radiuses += ";35000";
    vroom.send(fmt::format(
        "GET /{}/v1/car/{}?{}&radiuses={} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept: */*\r\nConnection: close\r\n\r\n",
        service, places(names), options, radiuses));
    const Client::Response response = vroom.receive();
    EXPECT_TRUE(vroom.ends_cleanly());
    const std::string raw = response.head + response.body;
    return Json::parse(raw.substr(raw.find('{'), raw.rfind('}') + 1 - raw.find('{')));
  };
  std::string many;
  for (int i = 0; i < 200; ++i) many += "ac";
  const Json table = ask("table", many, "annotations=duration,distance");
  EXPECT_EQ(std::tuple(table["code"], table["durations"][399][0], table["distances"][0][399]),
            std::tuple("Ok", 30, 400));
  const Json route =
      ask("route", "a11c", "alternatives=false&steps=false&overview=full&continue_straight=false")["routes"][0];
  EXPECT_TRUE(route["geometry"].is_string());
  EXPECT_EQ(std::tuple(route["legs"].size(), route["legs"][1]["duration"], route["legs"][2]["distance"]),
            std::tuple(3, 0, 300));
}

TEST_F(Http, TablesComeAsNpyToo) {
  const std::string body =
      client.get("/table/v1/car/" + places("acx") + ".npy?sources=0&annotations=duration,distance").body;
  ASSERT_EQ(body.size(), 128 + 6 * sizeof(float));
  EXPECT_EQ(body.substr(0, 10), std::string("\x93NUMPY\x01\x00\x76\x00", 10));
  EXPECT_THAT(body, HasSubstr("{'descr': '<f4', 'fortran_order': False, 'shape': (2, 1, 3), }"));
  std::array<float, 6> cells{};
  std::memcpy(cells.data(), &body[128], sizeof cells);
  EXPECT_THAT(cells, testing::ElementsAre(0, testing::FloatNear(30, 0.03), INFINITY, 0, 400, INFINITY));
}

TEST_F(Http, TakesTenThousandCoordinatesAndNoMore) {
  std::string names;
  for (int i = 0; i < 5000; ++i) names += "1c";
  EXPECT_EQ(get("table", names, "?sources=0")["durations"][0].size(), 10'000);
  EXPECT_EQ(get("route", names)["routes"][0]["legs"].size(), 9999);
  EXPECT_EQ(get("route", names + "a")["code"], "TooBig");
  EXPECT_EQ(get("table", names + "a")["code"], "TooBig");
}

TEST_F(Http, IdleAndHalfSentRequestsHoldNoThread) {
  std::deque<Client> idle;
  for (int i = 0; i < 50; ++i) idle.emplace_back(server.port()).send(i % 2 == 0 ? "" : "GET /hea");
  EXPECT_EQ(client.get("/health").status, 200);
  idle.back().send("lth HTTP/1.1\r\n\r\nHEAD /health HTTP/1.1\r\n\r\nOPTIONS /route HTTP/1.0\r\n\r\n");
  EXPECT_EQ(Json::parse(idle.back().receive().body)["profiles"], Json::parse(R"(["car"])"));
  EXPECT_EQ(idle.back().receive(false).status, 200);
  EXPECT_THAT(idle.back().receive().head, HasSubstr("Access-Control-Allow-Headers: X-Requested-With, Content-Type"));
  EXPECT_TRUE(idle.back().ends_cleanly());
}

TEST_F(Http, BodiesAreSkippedAndBrotliAndRangesIgnored) {
  client.send("POST /route/v1/car HTTP/1.1\r\nExpect: 100-continue\r\ncontent-length: 4\r\n\r\n");
  EXPECT_EQ(client.receive(false).status, 100);
  client.send("GET ");
  EXPECT_EQ(Json::parse(client.receive().body)["code"], "InvalidContentType");
  EXPECT_EQ(client.get("/health", "Accept-Encoding: br\r\nRange: bytes=0-1,0-1\r\nrange: lines=1\r\n").body,
            client.get("/health").body);
}

TEST_F(Http, BrokenOrOversizedRequestsGetJsonAndACleanClose) {
  const std::vector<std::pair<std::string, int>> cases = {
      {"GET /" + std::string(http::Settings().max_url_kib << 10U, 'x') + " HTTP/1.1\r\n\r\n", 414},
      {"GET / HTTP/1.1\r\nA: " + std::string(http::Settings().max_header_kib << 10U, 'x') + "\r\n\r\n", 431},
      {"PUT / HTTP/1.1\r\nContent-Length: 99999999\r\n\r\nxx", 413},
      {"PUT / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n", 400},
      {"GET /a b HTTP/1.1\r\n\r\n", 400},
      {"GET / HTTP/1.1\n\n", 400},
      {"BREW / HTTP/1.1\r\n\r\n", 400},
      {"DELETE /route HTTP/1.1\r\nConnection: Close\r\n\r\n", 405}};
  for (const auto& [request, status] : cases) {
    SCOPED_TRACE(request.substr(0, 60));
    Client other(server.port());
    other.send(request);
    const Client::Response response = other.receive();
    EXPECT_EQ(response.status, status);
    EXPECT_TRUE(Json::parse(response.body)["message"].is_string());
    EXPECT_TRUE(other.ends_cleanly());
  }
}

TEST_F(Http, APortInUseIsRefused) {
  const auto start = [&] {
    const http::Server second(map.router(), {.port = static_cast<std::size_t>(server.port())});
  };
  EXPECT_THAT(error_of(ErrorCode::kIo, start), HasSubstr("already in use"));
}

}  // namespace
}  // namespace waymark::test
