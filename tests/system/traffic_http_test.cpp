#include <fmt/format.h>
#include <gmock/gmock.h>

#include <deque>
#include <mutex>
#include <nlohmann/json.hpp>

#include "engine/services/watched_file.h"
#include "http/protocol/reply.h"
#include "http/server/server.h"
#include "http/server/work_queue.h"
#include "tests/support/client.h"
#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

class FleetHttp : public testing::Test {
 protected:
  Client::Response send(const std::string& method, const std::string& body, const std::string& token = "secret",
                        const std::string& target = "/traffic/v1/car") {
    client.send(fmt::format("{} {} HTTP/1.1\r\nauthorization: Bearer {}\r\nContent-Length: {}\r\n\r\n{}", method,
                            target, token, body.size(), body));
    return client.receive();
  }

  std::string trip(const std::string& service, const std::string& options) const {
    return fmt::format("/{}/v1/car/{},{};{},{}?{}", service, map.at('s').lon, map.at('s').lat, map.at('t').lon,
                       map.at('t').lat, options);
  }

  bool is_short(const std::string& options = "") {
    const double metres = Json::parse(client.get(trip("route", options)).body)["routes"][0]["distance"];
    EXPECT_EQ(Json::parse(client.get(trip("table", options + "&annotations=distance")).body)["distances"][0][1],
              metres);
    return metres < 500;
  }

  SketchMap map{road_with_bypass("maxheight=3,toll=yes,hazmat=no")};
  http::Server server{map.router(), {.port = 0, .threads = 1, .admin_token = "secret"}};
  Client client{server.port()};
};

TEST_F(FleetHttp, TakesTheVehicleOnEveryService) {
  const Coordinate m = map.at('m');
  const std::string area = fmt::format("avoid=0,0;1,0;1,1%7C{0},{1};{2},{1};{3},{4}", m.lon - 1e-4, m.lat - 1e-4,
                                       m.lon + 1e-4, m.lon, m.lat + 1e-4);
  EXPECT_TRUE(is_short("height=3&width=3&length=20&weight=40&axle_load=12&hazmat=false&exclude=ferry,tunnel"));
  for (const std::string& options :
       std::vector<std::string>{"height=3.01", "hazmat=true", "exclude=motorway%2Ctoll", area}) {
    EXPECT_FALSE(is_short(options)) << options;
    const Json nearest = Json::parse(client.get(fmt::format("/nearest/v1/car/{},{}?{}", m.lon, m.lat, options)).body);
    EXPECT_GT(nearest["waypoints"][0]["distance"], 1) << options;
  }
  const Json route = Json::parse(client.get(trip("route", "breakdown=true")).body)["routes"][0];
  EXPECT_EQ(route["toll_distance"], 200);
  EXPECT_EQ(route["distance_by_road_class"], Json::parse(R"({"residential": 400})"));
  for (const std::string options :
       {"height=tall", "height=0", "exclude=bridges", "avoid=1,2;3", "avoid=1,2;3,4", "hazmat=maybe"})
    EXPECT_EQ(client.get(trip("route", options)).status, 400) << options;
}

TEST_F(FleetHttp, RefusesSizesInAnotherUnit) {
  EXPECT_FALSE(is_short("height=10&width=10&length=150&weight=500&axle_load=50"));
  EXPECT_THAT(client.get(trip("route", "height=380")).body,
              HasSubstr("height is in metres, above 0 and at most 10; 380 is not."));
  for (const std::string size : {"height=13.5", "width=255", "length=480", "weight=750", "axle_load=900"})
    EXPECT_THAT(client.get(trip("table", size)).body, HasSubstr(size.substr(0, size.find('=')) + " is in "));
}

TEST_F(FleetHttp, RefusesAnAreaGivenLatitudeFirst) {
  const Coordinate m = map.at('m');
  const std::string area = fmt::format("avoid=0,0;1,0;1,1%7C{1},{0};{1},{2};{4},{3}", m.lon - 1e-4, m.lat - 1e-4,
                                       m.lon + 1e-4, m.lon, m.lat + 1e-4);
  for (const std::string service : {"route", "table"})
    EXPECT_THAT(client.get(trip(service, area)).body, HasSubstr("Area 1 is on the map only if longitude"));
  EXPECT_TRUE(is_short("avoid=120,10;121,10;121,11"));
}

TEST(Avoidance, AnAreaBetweenTheRoadsIsNotTakenForSwapped) {
  Sketch sketch = {.picture = "a-b" + std::string(50, '\n') + std::string(100, ' ') + "c-d",
                   .ways = {{"ab", ""}, {"cd", ""}},
                   .origin = {0, 0.027}};
  // Swapped, it covers a.
  const Vehicle vehicle = {.avoid = {{{{0.026, -0.001}, {0.028, -0.001}, {0.027, 0.001}}}}};
  EXPECT_EQ(SketchMap(sketch).path("ab", {.vehicle = vehicle}), "ab");
  sketch.ways.erase("cd");
  error_of(ErrorCode::kInvalidValue, [&] { SketchMap(sketch).find("ab", {.vehicle = vehicle}); });
}

TEST_F(FleetHttp, ReplacesMergesDescribesAndClears) {
  EXPECT_EQ(
      Json::parse(send("PUT", "from,to,speed\n97,109,0\n1,2,50\n").body),
      Json::parse(
          R"({"code": "Ok", "traffic_version": 1, "applied": 1, "removed": 0, "unmatched_count": 1, "unmatched": [{"line": 3, "from": 1, "to": 2}]})"));
  EXPECT_FALSE(is_short());
  EXPECT_EQ(send("PATCH", "115,97,5", "secret", "/traffic/v1/driving,car?ttl=3600").status, 200);
  const Json route = Json::parse(client.get(trip("route", "annotations=datasources&stats=true")).body);
  EXPECT_EQ(route["routes"][0]["legs"][0]["annotation"]["datasources"], Json::parse("[1, 0, 0, 0, 0]"));
  EXPECT_EQ(route["stats"]["traffic_version"], 2);
  const Json state = Json::parse(client.get("/traffic/v1/car").body)["profiles"][0];
  EXPECT_EQ(std::tuple(state["speeds"], state["closures"], state["next_expiry"].is_string()), std::tuple(1, 1, true));

  EXPECT_THAT(send("PUT", "97,109,50\n97,109,fast\n").body, HasSubstr("line 2"));
  EXPECT_EQ(send("DELETE", "97,109,0").status, 400);
  EXPECT_EQ(send("POST", "").status, 405);
  EXPECT_FALSE(is_short());
  EXPECT_EQ(send("DELETE", "").status, 200);
  EXPECT_TRUE(is_short());
}

TEST_F(FleetHttp, ListsItsRowsAndCountsThoseRemoved) {
  send("PUT", "from,to,way,speed,expires\n97,109,,12.5,\n,,1,0,2100-01-01T00:00Z\n");
  const std::string rows = client.get("/traffic/v1/car.csv").body;
  EXPECT_EQ(rows,
            "from,to,way,direction,speed,expires\n97,109,,,12.5,\n,,1,forward,0,2100-01-01T00:00:00Z\n,,1,backward,0,"
            "2100-01-01T00:00:00Z\n");
  EXPECT_EQ(Json::parse(send("PUT", rows).body)["removed"], 0);
  EXPECT_EQ(Json::parse(send("PATCH", "97,109,clear").body)["removed"], 1);
  EXPECT_EQ(Json::parse(send("PUT", "").body)["removed"], 2);
}

TEST_F(FleetHttp, PutsListsAndDeletesEvents) {
  const std::string works = R"({"nodes": [97, 109], "closed": true, "note": "<b>\"Grüße\"\n"})";
  EXPECT_EQ(send("PUT", works, "wrong", "/events/v1/works").status, 401);
  const Json put = Json::parse(send("PUT", works, "secret", "/events/v1/2026%2F17").body);
  EXPECT_EQ(std::tuple(put["code"], put["id"], put["geometry"]["coordinates"].size()), std::tuple("Ok", "2026/17", 2));
  EXPECT_FALSE(is_short());
  const std::string list = client.get("/events/v1").body;
  const Json listed = Json::parse(list)["features"].at(0)["properties"];
  EXPECT_EQ(std::tuple(listed["note"], listed["state"], listed["fits"]), std::tuple("<b>\"Grüße\"\n", "active", true));
  EXPECT_THAT(client.get("/metrics").body, HasSubstr("waymark_events{state=\"active\"} 1"));

  EXPECT_EQ(Json::parse(send("DELETE", "", "secret", "/events/v1/2026%2F17").body)["removed"], 1);
  EXPECT_TRUE(is_short());
  EXPECT_EQ(client.get("/events/v1/2026%2F17").status, 404);
  EXPECT_EQ(send("PUT", list, "secret", "/events/v1").status, 200);
  EXPECT_EQ(client.get("/events/v1").body, list);
}

TEST_F(FleetHttp, NoSlipInAUrlRemovesTheEvents) {
  const std::string works = R"({"id": "a", "nodes": [97, 109], "closed": true})";
  send("PUT", works, "secret", "/events/v1/a");
  for (const auto& [method, target, body] :
       std::vector<std::array<std::string, 3>>{{"DELETE", "/events/v1/", ""},
                                               {"DELETE", "/events/v1", ""},
                                               {"PUT", "/events/v1/", "[]"},
                                               {"PUT", "/events/v1", ""},
                                               {"PUT", "/events/v1", works},
                                               {"PUT", "/events/v1/b", works},
                                               {"PUT", "/events/v1/a?ttl=5", works}})
    EXPECT_EQ(send(method, body, "secret", target).status, 400) << method << target;
  EXPECT_FALSE(is_short());
}

TEST_F(FleetHttp, WritingNeedsTheToken) {
  for (const std::string token : {"", "secre", "secretsecret", "Secret"})
    EXPECT_EQ(send("PUT", "97,109,0", token).status, 401) << token;
  const http::Server locked(map.router(), {.port = 0});
  Client other(locked.port());
  other.send("DELETE /traffic/v1/car HTTP/1.1\r\nAuthorization: Bearer \r\n\r\n");
  EXPECT_EQ(other.receive().status, 403);
  EXPECT_TRUE(is_short());

  const std::string large = std::string(http::Settings().max_body_kib << 10U, '\n') + "97,109,0";
  EXPECT_EQ(send("PUT", large).status, 200);
  EXPECT_FALSE(is_short());
  client.send(fmt::format("PUT /traffic/v1/car HTTP/1.1\r\nContent-Length: {}\r\n\r\n", large.size()));
  EXPECT_EQ(client.receive().status, 413);
}

TEST_F(FleetHttp, AnswersAFloodOfAreasBesideOtherRequests) {
  std::deque<Client> flood;
  for (int i = 0; i < 40; ++i)
    flood.emplace_back(server.port())
        .send(fmt::format("GET {} HTTP/1.1\r\n\r\n", trip("route", fmt::format("avoid=0,0;1,0;1,{}", i + 1))));
  EXPECT_TRUE(is_short());
  for (Client& waiting : flood) EXPECT_EQ(waiting.receive().status, 200);
}

TEST(WorkQueue, AdmitsInOrderAndRefusesPastItsQueue) {
  http::WorkQueue queue(1, 1);
  std::optional<http::WorkQueue::Turn> first(std::in_place, queue, [] {});
  std::atomic<int> stage = 0;
  std::jthread second([&] {
    const http::WorkQueue::Turn turn(queue, [&] { stage = 1; });
    stage = 2;
  });
  while (stage == 0) std::this_thread::yield();
  EXPECT_THROW(http::WorkQueue::Turn(queue, [] {}), http::Refusal);
  EXPECT_EQ(stage, 1);
  {
    const http::WorkQueue::Turn resumed(
        queue, [&] { first.reset(); }, true);
    EXPECT_EQ(stage, 1);
  }
  second.join();
  EXPECT_EQ(stage, 2);
}

TEST_F(FleetHttp, TakesACharset) {
  const auto put = [&](std::string_view type, std::string_view body) {
    client.send(
        fmt::format("PUT /traffic/v1/car HTTP/1.1\r\nAuthorization: Bearer secret\r\nContent-Type: {}\r\n"
                    "Content-Length: {}\r\n\r\n{}",
                    type, body.size(), body));
    return client.receive();
  };
  // Each body ends in a no-break space.
  EXPECT_EQ(put("text/csv", "97,109,0\xCA").status, 400);
  EXPECT_EQ(put("text/csv;charset=macintosh", "97,109,0\xCA").status, 200);
  EXPECT_EQ(put("text/csv; header=absent; Charset=\"Macintosh\"", "97,109,0\xCA").status, 200);
  EXPECT_EQ(put("text/plain; charset=ISO-8859-1", "97,109,0\xA0").status, 200);
  EXPECT_EQ(put("text/plain; charset=UTF-8", "97,109,0\xA0").status, 400);
  EXPECT_EQ(put("text/csv; charset=binary", "97,109,0\xA0").status, 200);
  EXPECT_FALSE(is_short());
}

TEST_F(FleetHttp, WatchesAFileAndLeavesLaterUpdatesAloneAtAStart) {
  const Scratch scratch;
  std::mutex mutex;
  std::vector<std::string> lines;
  const auto line = [&](std::size_t number) {
    for (int i = 0; i < 3000; ++i, std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
      if (const std::lock_guard lock(mutex); lines.size() > number) return lines[number];
    }
    return std::string();
  };
  const auto watch = [&] {
    return std::make_unique<FileWatcher>(traffic_file(map.router(), scratch / "live.csv", {}, 1),
                                         [&](const std::string& text, bool /*is_fault*/) {
                                           const std::lock_guard lock(mutex);
                                           lines.push_back(text);
                                         });
  };
  scratch.write("live.csv", "97,109,0\n5,6,7\n");
  auto watcher = watch();
  EXPECT_THAT(line(0), HasSubstr("1 of 2 rows applied"));
  scratch.write("live.csv", "97,109,50\noops\n");
  EXPECT_THAT(line(1), HasSubstr("live.csv: line 2"));
  EXPECT_FALSE(is_short());
  scratch.write("live.csv", "");
  EXPECT_THAT(line(2), HasSubstr("live.csv: is empty"));
  EXPECT_FALSE(is_short());
  std::filesystem::rename(scratch.write("next.csv", "from,to,speed\n"), scratch / "live.csv");
  EXPECT_THAT(line(3), HasSubstr("0 of 0"));
  EXPECT_TRUE(is_short());

  watcher.reset();
  send("PATCH", "97,109,0");
  watcher = watch();
  EXPECT_THAT(line(4), HasSubstr("older than the stored traffic"));
  EXPECT_FALSE(is_short());

  watcher.reset();
  const auto start_from = [&](const std::string& name) {
    const FileWatcher strict(
        traffic_file(map.router(), scratch / name, {}, 1), [](const std::string&, bool) {}, true);
  };
  scratch.write("bad.csv", "97,109,50\noops\n");
  EXPECT_THAT(error_of(ErrorCode::kBadInput, [&] { start_from("bad.csv"); }), HasSubstr("line 2"));
  scratch.write("blank.csv", "\xEF\xBB\xBF\r\n");
  EXPECT_THAT(error_of(ErrorCode::kBadInput, [&] { start_from("blank.csv"); }), HasSubstr("is empty"));
  EXPECT_THROW(start_from("missing.csv"), Error);
  start_from("live.csv");
  EXPECT_TRUE(is_short());
}

}  // namespace
}  // namespace waymark::test
