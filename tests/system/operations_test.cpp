#include <fcntl.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <deque>
#include <nlohmann/json.hpp>
#include <thread>

#include "engine/services/front_ends.h"
#include "http/server/route_cache.h"
#include "http/server/server.h"
#include "tests/support/client.h"
#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

class Operations : public testing::Test {
 protected:
  void serve(http::Settings settings, http::Log& log = http::Log::nowhere()) {
    settings.port = 0;
    settings.threads = 1;
    settings.admin_token = "s3cret";
    server.emplace(map.router(), settings, log);
  }

  Client::Response get(const std::string& target, const std::string& headers = "") const {
    return Client(server->port()).get(target, headers);
  }

  Client::Response change(const std::string& method_and_target, const std::string& body = "",
                          const std::string& headers = "Authorization: Bearer s3cret\r\n") const {
    Client client(server->port());
    client.send(
        fmt::format("{} HTTP/1.1\r\n{}Content-Length: {}\r\n\r\n{}", method_and_target, headers, body.size(), body));
    return client.receive();
  }

  std::string trip(const std::string& service = "route", std::size_t times = 1) const {
    std::string target = fmt::format("/{}/v1/car/", service);
    for (std::size_t i = 0; i < times; ++i)
      target += fmt::format("{:.5f},{:.5f};{:.5f},{:.5f};", map.at('s').lon, map.at('s').lat, map.at('t').lon,
                            map.at('t').lat);
    target.pop_back();
    return target;
  }

  Json route() const { return Json::parse(get(trip()).body).at("routes").at(0); }

  double metric(const std::string& name) const {
    const std::string text = get("/metrics").body;
    const std::size_t at = text.find("\n" + name + " ");
    return at == std::string::npos ? 0 : std::stod(text.substr(at + name.size() + 2));
  }

  void await_metric(const std::string& name, double least) const {
    while (metric(name) < least) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }

  void rebuild(const std::string& tags) const {
    build({.inputs = {scratch.write("next.osm", road_with_bypass(tags).xml())}, .output = map.dataset()});
  }

  // More than the sockets' buffers hold.
  std::string large_table() const { return fmt::format("GET {}.npy HTTP/1.1\r\n\r\n", trip("table", 850)); }
  static constexpr std::size_t kLargeTableBytes = 128 + sizeof(float) * 1700 * 1700;

  Scratch scratch;
  SketchMap map{road_with_bypass("maxspeed=30")};
  std::optional<http::Server> server;
};

TEST_F(Operations, AReloadSwapsTheMapAndKeepsTheTraffic) {
  serve({});
  const Json before = route();
  rebuild("maxspeed=60");
  EXPECT_EQ(route(), before);
  const Json reloaded = Json::parse(change("POST /admin/reload").body);
  EXPECT_EQ(reloaded["dataset_version"], describe(map.dataset()).version);
  EXPECT_EQ(reloaded["dataset_version"], dataset_version(map.router()));
  EXPECT_LT(route()["duration"], before["duration"]);

  EXPECT_EQ(change("PUT /traffic/v1/car", "97,109,0").status, 200);
  rebuild("maxspeed=70");
  server->reload();
  EXPECT_GT(route()["distance"], 500);
  EXPECT_EQ(Json::parse(change("PATCH /traffic/v1/car", "97,109,clear").body)["traffic_version"], 2);
  EXPECT_LT(route()["distance"], 500);
  EXPECT_EQ(Router(map.dataset()).traffic().closures, 0);
}

TEST_F(Operations, TrafficThatIsNotSavedAndCallsInHandOutliveAReload) {
  const Router router(map.dataset(), {.save_traffic = false});
  const TableRows rows = router.table_rows({.points = map.points("st")});
  const double duration = router.table({.points = map.points("st")}).durations_s[1];
  router.update_traffic({.speeds = {{NodePair{97, 109}, 0}}});
  rebuild("maxspeed=60");
  router.reload();
  EXPECT_GT(required(router.route({.points = map.points("st")})).distance_m, 500);
  double old_duration = 0;
  rows.compute(0, 1, Measures::kDurations, [&](const TableRow& row) { old_duration = row.durations_s[1]; });
  EXPECT_EQ(old_duration, duration);
  EXPECT_NE(rows.stats().dataset_version, router.info().version);
}

TEST_F(Operations, NoUpdateIsLostToAReload) {
  const Router router(map.dataset(), {.save_traffic = false});
  std::jthread reloader([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) router.reload();
  });
  for (unsigned i = 1; i <= 200; ++i) {
    router.update_traffic({.speeds = {{NodePair{97, 109}, i % 2 * 30}}});
    const Route found = required(router.route({.points = map.points("st")}));
    ASSERT_EQ(std::pair(found.stats.traffic_version, found.distance_m > 500), std::pair(std::uint64_t{i}, i % 2 == 0));
  }
}

TEST_F(Operations, AReloadNeverEndsSpeedsUnderTheSameVersion) {
  const Router router(map.dataset(), {.save_traffic = false});
  // The second is due while the watcher rests after the first.
  const auto first = std::chrono::system_clock::now() + std::chrono::milliseconds(200);
  const auto second = first + std::chrono::milliseconds(30);
  router.update_traffic({.speeds = {{NodePair{115, 97}, 20, first}, {NodePair{97, 109}, 0, second}}});
  std::this_thread::sleep_until(second);
  const Route before = required(router.route({.points = map.points("st")}));
  router.reload();
  const Route after = required(router.route({.points = map.points("st")}));
  EXPECT_LT(after.distance_m, 500);
  EXPECT_TRUE(after.weight == before.weight || after.stats.traffic_version > before.stats.traffic_version);
}

TEST_F(Operations, ABadDatasetIsRefusedEvenInAPartThatLoadsLate) {
  serve({.route_cache = 0});
  const Json before = route();
  rebuild("maxspeed=60");
  for (const auto& file : std::filesystem::directory_iterator(map.dataset())) {
    if (file.path().extension() != ".sst") continue;
    const std::string whole = read_file(file);
    for (std::size_t at = 0; at < whole.size() * 3 / 4; at += 500) {
      std::string bytes = whole;
      bytes[at] ^= 1;
      write_file(file, bytes);
      EXPECT_THAT(change("POST /admin/reload").body, HasSubstr("damaged dataset")) << at;
    }
  }
  std::filesystem::remove_all(map.dataset());
  EXPECT_THAT(change("POST /admin/reload").body, HasSubstr("no such dataset"));
  EXPECT_EQ(route(), before);
  EXPECT_GT(metric(R"(waymark_reloads_total{result="refused"})"), 5);
}

TEST_F(Operations, OnlyTheOperatorAndTheLogLearnWhichFileIsDamaged) {
  const std::string target = trip() + "?algorithm=alt";  // Its landmarks load on first use.
  const int file = creat((scratch / "log").c_str(), 0600);
  {
    http::Log log(file, false);
    serve({}, log);
    for (const auto& entry : std::filesystem::directory_iterator(map.dataset())) {
      if (entry.path().extension() == ".sst") write_file(entry, std::string(entry.file_size(), 'x'));
    }
    const Client::Response reply = get(target);
    EXPECT_EQ(reply.status, 500);
    EXPECT_THAT(reply.body, testing::AllOf(HasSubstr("damaged dataset"), Not(HasSubstr("/"))));
    server.reset();
  }
  close(file);
  EXPECT_THAT(read_file(scratch / "log"), HasSubstr(map.dataset().string()));
  serve({});
  EXPECT_THAT(change("GET " + target).body, HasSubstr(map.dataset().string()));
}

TEST_F(Operations, ChangesAreClosedToPagesAndNameNoFile) {
  serve({});
  for (const std::string target : {"POST /admin/reload", "DELETE /traffic/v1/car"}) {
    EXPECT_EQ(change(target, "", "").status, 401);
    EXPECT_EQ(change(target, "", "Authorization: Bearer s3cret\r\nOrigin: http://localhost\r\n").status, 403);
    EXPECT_THAT(change(target).head, testing::AllOf(HasSubstr("200"), Not(HasSubstr("Access-Control"))));
    EXPECT_THAT(change("OPTIONS" + target.substr(target.find(' '))).head, Not(HasSubstr("Access-Control")));
  }
  EXPECT_THAT(get("/admin/reload").head, HasSubstr("Allow: POST, OPTIONS"));
  EXPECT_EQ(change("POST /admin/reload?dataset=other").status, 400);
}

TEST_F(Operations, NothingLiesBelowThePlainRoutes) {
  serve({});
  for (const std::string path : {"/health", "/info", "/metrics", "/openapi.json"}) {
    EXPECT_EQ(get(path + "/?from=a/b").status, 200) << path;
    EXPECT_EQ(get(path + "/v1/car").status, 400) << path;
  }
}

TEST_F(Operations, TheCacheFollowsTheTrafficAndCountsItsHits) {
  serve({});
  EXPECT_EQ(route(), route());
  change("PUT /traffic/v1/car", "97,109,0");
  EXPECT_GT(route()["distance"], 500);
  for (int i = 0; i < 2; ++i) get(trip() + "?stats=true");
  EXPECT_EQ(metric("waymark_route_cache_hits_total"), 1);
  EXPECT_DOUBLE_EQ(metric("waymark_route_cache_hit_ratio"), 0.2);
  EXPECT_EQ(metric(R"(waymark_requests_total{algorithm="ch",service="route",status="200"})"), 4);
  EXPECT_GT(metric(R"(waymark_settled_vertices_sum{algorithm="ch",service="route"})"), 0);
  EXPECT_GT(metric(R"(waymark_traffic_age_seconds{profile="car"})"), 0);
  EXPECT_GT(metric("process_resident_memory_bytes"), 1e6);
}

TEST(RouteCache, DropsTheLeastRecentlyUsedToStayInItsLimit) {
  http::RouteCache cache(20'000);
  for (int i = 0; i < 100; ++i) {
    cache.keep(std::to_string(i), std::string(800, 'x'));
    EXPECT_TRUE(cache.find("0"));
    EXPECT_LE(cache.figures().bytes, 20'000);
  }
  cache.keep("huge", std::string(10'000, 'x'));
  EXPECT_EQ(std::tuple(cache.find("1"), cache.find("huge"), cache.find("99")),
            std::tuple(std::nullopt, std::nullopt, std::string(800, 'x')));
}

TEST_F(Operations, TheLogHoldsCoordinatesOnlyIfAskedAndNeverTheToken) {
  for (const bool with_urls : {false, true}) {
    const int file = creat((scratch / "log").c_str(), 0600);
    {
      http::Log log(file, true);
      serve({.log_urls = with_urls}, log);
      EXPECT_THAT(get(trip(), "X-Request-Id: order-17\r\n").head, HasSubstr("X-Request-Id: order-17\r\n"));
      EXPECT_THAT(get("/route/v1/8.25,47.5/8.25,\"\xff\x1b", "X-Request-Id: a%0d%0aEvil: 1\r\n").head,
                  Not(HasSubstr("Evil")));
      get("/8.25,47.5");
      change("PUT /traffic/v1/car", "97,109,0");
      server.reset();
    }
    close(file);
    const std::string text = read_file(scratch / "log");
    std::vector<Json> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(Json::parse(line));
    ASSERT_EQ(lines.size(), 4);
    EXPECT_EQ(std::tuple(lines[0]["request_id"], lines[0]["profile"], lines[0]["algorithm"], lines[1]["code"]),
              std::tuple("order-17", "car", "ch", "InvalidQuery"));
    EXPECT_EQ(text.find("8.25,") != std::string::npos, with_urls);
    EXPECT_THAT(text, Not(HasSubstr("s3cret")));
  }
}

TEST(Log, ALogThatNobodyReadsLosesLinesAndHoldsUpNoOne) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  {
    http::Log log(ends[1], false);
    const auto fields = std::to_array<http::Log::Field>({{"name", "a b\n"}, {"ms", 1.5}});
    log.write(http::Log::Level::kWarning, "two\nlines", fields);
    while (log.dropped() == 0) log.write(http::Log::Level::kInfo, std::string(10'000, 'x'));
  }
  std::string start(100, ' ');
  ASSERT_GT(read(ends[0], start.data(), start.size()), 0);
  EXPECT_THAT(start, HasSubstr("Z warning two lines name=\"a b \" ms=1.5\n"));
  for (const int end : ends) close(end);
}

TEST_F(Operations, EachLimitCanBeSetAndRefusesInJson) {
  serve({.max_url_kib = 1, .max_header_kib = 1, .max_body_kib = 1, .max_json_depth = 3, .max_segments = 2});
  const auto refusal = [](const Client::Response& reply) {
    return fmt::format("{} {}", reply.status, Json::parse(reply.body)["code"].get<std::string>());
  };
  EXPECT_EQ(refusal(get(trip("route", 100))), "414 TooBig");
  EXPECT_EQ(refusal(get("/health", "A: " + std::string(1024, 'a') + "\r\n")), "431 TooBig");
  EXPECT_EQ(refusal(Client(server->port()).post("/route/v1/car", std::string(1025, ' '))), "413 TooBig");
  EXPECT_EQ(refusal(Client(server->port()).post("/route/v1/car", "[[[[]]]]")), "400 TooBig");
  EXPECT_THAT(get(trip("route", 3)).body, HasSubstr("limit of 2 road segments"));
  serve({.max_settled = 1});
  for (const std::string algorithm : {"dijkstra", "bidijkstra", "astar", "alt"})
    EXPECT_THAT(get(fmt::format("{}?algorithm={}", trip(), algorithm)).body, HasSubstr("limit of 1 vertices"));
  EXPECT_THAT(get("/isochrone/v1/car/8,47?seconds=600").body, HasSubstr("limit of 1 vertices"));
  serve({.deadline_ms = 1});
  EXPECT_THAT(refusal(get(trip("trip", 1000))), testing::AnyOf("504 Timeout", "503 TooBusy"));
}

TEST_F(Operations, ACheckpointAbandonsEveryKindOfCall) {
  const Budget budget = {.checkpoint = [] { throw Error(ErrorCode::kIo, "stop"); }};
  const Router& router = map.router();
  const std::vector<Point> points = map.points("st");
  error_of(ErrorCode::kIo, [&] { router.route({.points = points}, budget); });
  error_of(ErrorCode::kIo, [&] { router.table({.points = points}, budget); });
  error_of(ErrorCode::kIo, [&] { router.match({.points = points}, budget); });
  error_of(ErrorCode::kIo, [&] { router.trip({.points = points}, budget); });
  error_of(ErrorCode::kIo, [&] { router.isochrone({.point = points[0], .seconds = {60}}, budget); });
  const Vehicle avoiding = {.avoid = {{{{7, 46}, {9, 46}, {8, 48}}}}};
  error_of(ErrorCode::kIo, [&] { router.route({.points = points, .vehicle = avoiding}, budget); });
  EXPECT_EQ(readiness(router, "car", avoiding), Readiness::kNew);
  EXPECT_LT(map.route("st").distance_m, 500);
}

TEST_F(Operations, WorkStopsWhenItsClientHasGone) {
  serve({.max_trip_size = 10'000});
  Client(server->port()).send(fmt::format("GET {} HTTP/1.1\r\n\r\n", trip("trip", 1500)));
  await_metric(R"(waymark_request_duration_seconds_count{algorithm="none",service="trip"})", 1);
  EXPECT_EQ(metric(R"(waymark_requests_total{algorithm="none",service="trip",status="499"})"), 1);
}

TEST_F(Operations, AFullServerRefusesAndThenGivesUpItsIdlers) {
  serve({.max_connections = 2});
  std::deque<Client> idlers;
  for (int i = 0; i < 2; ++i) idlers.emplace_back(server->port()).get("/health");
  Client::Response reply = get("/health");
  EXPECT_THAT(reply.head, testing::AllOf(HasSubstr("503"), HasSubstr("Retry-After: 1")));
  for (; reply.status == 503; reply = get("/health")) std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_TRUE(idlers.front().ends_cleanly());
  for (int i = 0; i < 300; ++i) idlers.emplace_back(server->port());
  EXPECT_THAT(get("/health").status, testing::AnyOf(200, 503));
}

TEST_F(Operations, PipelinedRequestsAreAnsweredInOrder) {
  serve({.route_cache = 0});
  constexpr int kCount = 300;
  std::string requests;
  for (int i = 0; i < kCount; ++i) requests += fmt::format("GET {} HTTP/1.1\r\nX-Request-Id: {}\r\n\r\n", trip(), i);
  Client eager(server->port());
  eager.send(requests);
  for (int i = 0; i < kCount; ++i) ASSERT_THAT(eager.receive().head, HasSubstr(fmt::format("X-Request-Id: {}\r", i)));
  EXPECT_EQ(eager.get("/health").status, 200);
}

TEST_F(Operations, ATableThatIsCutOffEndsInAReset) {
  serve({.max_buffered_cells = 1000, .drain_seconds = 0});
  Client reader(server->port());
  reader.send(fmt::format("GET {} HTTP/1.1\r\n\r\n", trip("table", 2000)));
  EXPECT_EQ(reader.receive(false).status, 200);
  server.reset();
  EXPECT_THROW(reader.rest(), std::system_error);
}

TEST_F(Operations, SlowSendersLoseTheirMemoryAndThenTheirConnection) {
  serve({.max_waiting_mib = 1, .client_timeout_seconds = 1000});
  std::deque<Client> senders;
  for (int i = 0; i < 6; ++i) {
    senders.emplace_back(server->port()).send("GET /health?" + std::string(200'000, 'x'));
    for (int turn = 0; turn < 3; ++turn) get("/health");
  }
  EXPECT_TRUE(senders.front().ends_cleanly());
  EXPECT_EQ(senders.back().get("").status, 400);
  senders.clear();
  serve({.client_timeout_seconds = 1});
  senders.emplace_back(server->port()).send("GET /hea");
  EXPECT_TRUE(senders.front().ends_cleanly());
}

TEST_F(Operations, SlowReadersHoldUpNoOneAndADrainWaitsForThem) {
  serve({.max_buffered_cells = 1000, .max_queued = 1});
  std::deque<Client> readers;
  for (int i = 0; i < 2; ++i) readers.emplace_back(server->port()).send(large_table());
  for (Client& reader : readers) EXPECT_EQ(reader.receive(false).status, 200);
  EXPECT_EQ(get(trip() + "?algorithm=dijkstra").status, 200);

  Client regular(server->port());
  regular.get("/health");
  const std::jthread stopper([&] { server.reset(); });
  while (regular.get("/health").head.find("Connection: close") == std::string::npos) {
  }
  for (Client& reader : readers) EXPECT_EQ(reader.rest().size(), kLargeTableBytes);
}

}  // namespace
}  // namespace waymark::test
