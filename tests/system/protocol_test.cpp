#include <fmt/format.h>
#include <gmock/gmock.h>
#include <zlib.h>

#include <nlohmann/json.hpp>
#include <protozero/pbf_reader.hpp>

#include "http/server/server.h"
#include "tests/support/client.h"
#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

class Protocol : public testing::Test {
 protected:
  static Router open(const Scratch& scratch) {
    build_in(scratch, {sample_map()},
             {.landmarks = 2, .speeds = scratch.write("speeds.csv", "class,factor\nall,0.7\n")});
    return Router(scratch / "dataset");
  }

  Json get(const std::string& target) { return Json::parse(client.get(target).body); }

  Scratch scratch;
  Router router = open(scratch);
  http::Server server{
      router,
      {.port = 0, .threads = 2, .max_match_size = 3, .max_trip_size = 3, .max_buffered_cells = 4, .admin_token = "t"}};
  Client client{server.port()};
  std::string two = "24.944,60.166;24.95,60.176";
};

// Holds a reply or a request to /openapi.json.
class OpenApi : public Protocol {
 protected:
  const Json& resolved(const Json& node) const {
    return node.contains("$ref") ? spec.at(Json::json_pointer(node["$ref"].get<std::string>().substr(1))) : node;
  }

  bool has_fitting_members(const Json& value, const Json& schema) const {
    const Json others = schema.value("additionalProperties", Json(true));
    const auto fits_member = [&](const auto& member) {
      if (schema.contains("properties") && schema["properties"].contains(member.first))
        return fits(member.second, schema["properties"][member.first]);
      return others.is_boolean() ? others.get<bool>() : fits(member.second, others);
    };
    return std::ranges::all_of(schema.value("required", Json::array()),
                               [&](const Json& key) { return value.contains(key); }) &&
           std::ranges::all_of(value.get_ref<const Json::object_t&>(), fits_member);
  }

  bool fits(const Json& value, const Json& reference) const {
    const Json& schema = resolved(reference);
    if (schema.contains("oneOf"))
      return std::ranges::any_of(schema["oneOf"], [&](const Json& choice) { return fits(value, choice); });
    if (schema.contains("enum")) return std::ranges::count(schema["enum"], value) > 0;
    if (schema["type"] == "integer") return value.is_number_integer();
    if (schema["type"] != value.type_name()) return false;
    if (value.is_object()) return has_fitting_members(value, schema);
    return !value.is_array() ||
           (value.size() >= schema.value("minItems", 0U) &&
            std::ranges::all_of(value, [&](const Json& item) { return fits(item, schema["items"]); }));
  }

  void check_reply(const Client::Response& reply, const Json& operation, int status = 200) const {
    ASSERT_EQ(reply.status, status) << reply.body;
    const auto content = resolved(operation["responses"][status == 200 ? "200" : "default"])["content"].begin();
    EXPECT_THAT(reply.head, HasSubstr("Content-Type: " + content.key()));
    if (content.key().ends_with("json")) {
      EXPECT_TRUE(fits(Json::parse(reply.body), content.value()["schema"])) << reply.body.substr(0, 600);
    }
  }

  // Every value that the description allows, or else its example.
  static std::vector<std::string> values_of(const Json& parameter) {
    const Json schema = parameter["schema"].value("items", parameter["schema"]);
    if (schema.contains("enum")) return schema["enum"];
    if (schema.value("type", "") == "boolean") return {"true", "false"};
    const Json example = parameter["example"].is_array() ? parameter["example"][0] : parameter["example"];
    return {example.is_string() ? example.get<std::string>() : example.dump()};
  }

  static bool takes_one_point(const std::string& path) {
    return path.starts_with("/nearest") || path.starts_with("/isochrone");
  }

  static std::string needed_beside(const std::string& option, const std::string& path) {
    if (option == "clock") return "depart_at=2030-05-07T08:00&";
    return option == "arrive_by" && path.starts_with("/isochrone") ? "reverse=true&" : "";
  }

  static std::string filled_in(std::string path) {
    const std::string points = takes_one_point(path) ? "24.9502,60.175" : "24.9502,60.175;24.95014,60.176";
    for (const auto& [name, value] : std::map<std::string, std::string>{{"{profile}", "car"},
                                                                        {"{profiles}", "car"},
                                                                        {"{coordinates}", points},
                                                                        {"{id}", "works"},
                                                                        {"{x}", "9327"},
                                                                        {"{y}", "4742"},
                                                                        {"{z}", "14"}}) {
      if (const std::size_t at = path.find(name); at != std::string::npos) path.replace(at, name.size(), value);
    }
    return path;
  }

  // `start` is a URL up to an option's value.
  void check_default(const std::string& start, const Json& schema) {
    if (!schema.contains("default") || start.starts_with("/explore")) return;  // That one reports its times.
    const Json usual = schema["default"].is_array() ? schema["default"][0] : schema["default"];
    EXPECT_EQ(client.get(start + (usual.is_string() ? usual.get<std::string>() : usual.dump())).body,
              client.get(start).body)
        << start;
  }

  void check_range(const std::string& start, const Json& schema) {
    if (schema.contains("oneOf")) return check_range(start, schema["oneOf"].back());
    const double step = schema["type"] == "integer" ? 1 : 0.01;
    // Only astar and alt take an epsilon, and a giant may find no road.
    const auto is_in_range = [&](double value) {
      const Client::Response reply =
          client.get(fmt::format("{}{}{}", start, value, start.ends_with("epsilon=") ? "&algorithm=alt" : ""));
      return reply.status == 200 || Json::parse(reply.body)["code"].get<std::string>().starts_with("No");
    };
    for (const auto& [bound, inside, outside] :
         {std::tuple("minimum", 0.0, -step), std::tuple("exclusiveMinimum", step, 0.0),
          std::tuple("maximum", 0.0, step)}) {
      if (!schema.contains(bound)) continue;
      EXPECT_TRUE(is_in_range(schema[bound].get<double>() + inside)) << start << bound;
      EXPECT_FALSE(is_in_range(schema[bound].get<double>() + outside)) << start << bound;
    }
  }

  void check_get(const std::string& path, const Json& operation) {
    const std::string base = filled_in(path) + (path.starts_with("/isochrone") ? "?seconds=30&" : "?");
    check_reply(client.get(base), operation);
    std::set<std::string> names;
    for (const Json& reference : operation.value("parameters", Json::array())) {
      const Json& parameter = resolved(reference);
      const std::string name = parameter["name"];
      names.insert(name);
      if (parameter["in"] != "query") continue;
      const bool repeats =
          parameter["description"].get<std::string>().find("Values: for each point") != std::string::npos &&
          !takes_one_point(path);
      const std::string start =
          fmt::format("{}{}{}=", name == "meters" ? filled_in(path) + "?" : base, needed_beside(name, path), name);
      for (const std::string& value : values_of(parameter)) {
        SCOPED_TRACE(fmt::format("{}={}", name, value));
        check_reply(client.get(start + value + (repeats ? ";" + value : "")), operation);
      }
      check_default(start, parameter["schema"]);
      check_range(start, parameter["schema"].value("items", parameter["schema"]));
    }
    // What is described only for other operations must be refused.
    for (const Json& parameter : path.find("/v1/") != std::string::npos && !path.starts_with("/traffic")
                                     ? spec["components"]["parameters"]
                                     : Json()) {
      if (parameter["in"] == "query" && !names.contains(parameter["name"]))
        check_reply(
            client.get(fmt::format("{}{}={}", base, parameter["name"].get<std::string>(), values_of(parameter)[0])),
            operation, 400);
    }
  }

  void check_post(const std::string& path, const Json& operation) {
    Json body = {{"coordinates", Json::parse(takes_one_point(path) ? "[[24.9502, 60.175]]"
                                                                   : "[[24.9502, 60.175], [24.95014, 60.176]]")},
                 {"exclude", {"toll"}}};
    if (path.starts_with("/isochrone")) body["seconds"] = {30};
    const Json& schema = resolved(operation["requestBody"]["content"]["application/json"]["schema"]);
    EXPECT_TRUE(fits(body, schema));
    check_reply(client.post(filled_in(path), body.dump()), operation);
    std::set<std::string> expected = {"format"};
    for (const Json& reference : spec["paths"][path + "/{coordinates}"]["get"]["parameters"])
      expected.insert(resolved(reference)["name"].get<std::string>());
    expected.erase("profile");
    if (path.starts_with("/match")) expected.insert({"alternatives", "continue_straight", "algorithm", "epsilon"});
    for (const auto& [key, unused] : schema["properties"].get_ref<const Json::object_t&>())
      EXPECT_EQ(expected.erase(key), 1) << key;
    EXPECT_THAT(expected, testing::IsEmpty());
  }

  void put_event() {
    const std::string event = R"({"ways": [27193116], "speed": 20})";
    client.send(fmt::format("PUT /events/v1/works HTTP/1.1\r\nAuthorization: Bearer t\r\nContent-Length: {}\r\n\r\n{}",
                            event.size(), event));
    ASSERT_EQ(client.receive().status, 200);
  }

  const Json spec = get("/openapi.json");
};

TEST_F(OpenApi, DescribesWhatTheServerDoes) {
  int operations = 0;
  for (const auto& [path, methods] : spec["paths"].get_ref<const Json::object_t&>()) {
    for (const auto& [method, operation] : methods.get_ref<const Json::object_t&>()) {
      SCOPED_TRACE(fmt::format("{} {}", method, path));
      ++operations;
      if (path.starts_with("/events")) put_event();
      if (!operation.contains("security")) {
        method == "get" ? check_get(path, operation) : check_post(path, operation);
        continue;
      }
      std::string verb = method;
      std::ranges::transform(verb, verb.begin(), [](unsigned char letter) { return std::toupper(letter); });
      const Json object = operation.value(Json::json_pointer("/requestBody/content/application~1json/example"), Json());
      const std::string body = operation.value(Json::json_pointer("/requestBody/content/text~1csv/example"),
                                               object.is_null() ? "" : object.dump());
      for (const auto& [token, status] : {std::pair("t", 200), std::pair("u", 401)}) {
        client.send(fmt::format("{} {} HTTP/1.1\r\nAuthorization: Bearer {}\r\nContent-Length: {}\r\n\r\n{}", verb,
                                filled_in(path), token, body.size(), body));
        check_reply(client.receive(), operation, status);
      }
    }
  }
  EXPECT_GT(operations, 18);
  check_reply(client.get("/route/v1/car/" + two + "?steps=true&alternatives=3&annotations=true"),
              spec["paths"]["/route/v1/{profile}/{coordinates}"]["get"]);
}

TEST_F(Protocol, APostEqualsItsGet) {
  const std::string area = "24.949,60.17;24.953,60.17;24.953,60.172";
  EXPECT_EQ(
      client
          .post("/route/v1/car",
                R"({"coordinates": [[24.944, 60.166], [24.95, 60.176]], "radiuses": [null, "unlimited"], "steps": true,
      "bearings": [[0, 180], null], "annotations": ["nodes", "ways"], "overview": "false", "height": 3, "exclude": [], "waypoints": [0, 1],
      "avoid": {"type": "Feature", "geometry": {"type": "MultiPolygon", "coordinates": [[[[24.949, 60.17], [24.953, 60.17], [24.953, 60.172], [24.949, 60.17]]]]}}})")
          .body,
      client
          .get(fmt::format("/route/v1/car/{}?steps=true&annotations=nodes,ways&overview=false&height=3&avoid={}", two,
                           area))
          .body);
  EXPECT_EQ(client
                .post("/table/v1/car",
                      R"json({"coordinates": "polyline(odfnJ_{fwCo}@od@)", "sources": [1], "annotations": true})json")
                .body,
            client.get("/table/v1/car/" + two + "?sources=1&annotations=duration,distance").body);
  for (const std::string& body :
       std::vector<std::string>{"", "[1]", "{\"coordinates\": [[1]]}", "{\"coordinates\": 3}",
                                "{\"coordinates\": [[1, 1e999]]}", R"({"coordinates": [], "avoid": {"type": "Point"}})",
                                R"({"coordinates": [], "steps": {}})", std::string(100'000, '[')}) {
    const Client::Response reply = client.post("/route/v1/car", body);
    EXPECT_EQ(reply.status, 400) << body.substr(0, 50);
    EXPECT_TRUE(Json::parse(reply.body)["message"].is_string());
  }
  client.send("POST /route/v1/car HTTP/1.1\r\nContent-Type: text/plain\r\nContent-Length: 2\r\n\r\n{}");
  EXPECT_EQ(client.receive().status, 415);
}

TEST_F(Protocol, AListOfTheWrongLengthIsRefusedAsSuch) {
  for (const std::string option : {"radiuses=50,50", "bearings=90", "approaches=left"})
    EXPECT_THAT(client.get(fmt::format("/route/v1/car/{}?{}", two, option)).body, HasSubstr("Number of elements"));
}

TEST_F(Protocol, APointMayNameItsStreet) {
  const Json reply = get("/route/v1/car/" + two + "?streets=;Siltavuorenranta");
  EXPECT_THAT(reply["waypoints"][1]["name"].get<std::string>(), HasSubstr("Siltavuorenranta"));
  EXPECT_EQ(
      Json::parse(
          client
              .post("/route/v1/car",
                    R"({"coordinates": [[24.944, 60.166], [24.95, 60.176]], "streets": [null, "Siltavuorenranta"]})")
              .body),
      reply);
}

TEST_F(Protocol, RepeatedAnnotationsAddUp) {
  for (const auto& [service, repeated, joined] :
       {std::tuple("route", "nodes&annotations=speed&annotations=false", "nodes,speed"),
        std::tuple("route", "ways&annotations=true", "duration,distance,weight,speed,nodes,datasources,ways"),
        std::tuple("table", "distance&annotations=duration", "duration,distance")}) {
    const std::string start = fmt::format("/{}/v1/car/{}?annotations=", service, two);
    EXPECT_EQ(get(start + repeated), get(start + joined));
  }
}

TEST_F(Protocol, APostToMatchMayCarryTheKeysOfARoute) {
  const std::string trace = R"({"coordinates": [[24.9502, 60.175], [24.95014, 60.176]])";
  const Client::Response plain = client.post("/match/v1/car", trace + "}");
  ASSERT_EQ(plain.status, 200);
  EXPECT_EQ(client.post("/match/v1/car", trace + R"(, "alternatives": 2, "continue_straight": true})").body,
            plain.body);
  EXPECT_EQ(client.post("/match/v1/car", trace + R"(, "alternatives": "some"})").status, 400);
  EXPECT_EQ(client.post("/match/v1/car", trace + R"(, "sources": [0]})").status, 400);
  EXPECT_EQ(client.post("/trip/v1/car", trace + R"(, "alternatives": 2})").status, 400);
}

std::string gunzip(std::string bytes) {
  std::string text(1U << 20U, '\0');
  z_stream stream = {.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                     .avail_in = static_cast<uInt>(bytes.size()),
                     .next_out = reinterpret_cast<Bytef*>(text.data()),
                     .avail_out = static_cast<uInt>(text.size())};
  inflateInit2(&stream, 15 + 16);
  EXPECT_EQ(inflate(&stream, Z_FINISH), Z_STREAM_END);
  inflateEnd(&stream);
  return text.substr(0, stream.total_out);
}

TEST_F(Protocol, CompressesOnlyWhenAsked) {
  for (const std::string& target :
       {"/route/v1/car/" + two + "?steps=true", "/table/v1/car/" + two, fmt::format("/table/v1/car/{0};{0}", two)}) {
    const Client::Response reply = Client(server.port()).get(target, "Accept-Encoding: br, GZIP;q=0.5\r\n");
    EXPECT_THAT(reply.head, HasSubstr("Content-Encoding: gzip"));
    EXPECT_EQ(gunzip(reply.body), Client(server.port()).get(target, "Accept-Encoding: gzip;q=0, br\r\n").body);
  }
}

TEST_F(Protocol, ListsEveryPointWithoutARoadAndKeepsToItsLimits) {
  EXPECT_EQ(
      get("/table/v1/car/24.944,60.166;1,1;24.95,60.176;2,2?radiuses=50;50;50;50"),
      Json::parse(
          R"({"code": "NoSegment", "message": "Could not find a matching segment for coordinate 1", "coordinates": [1, 3]})"));
  for (const std::string& target : {fmt::format("/match/v1/car/{0};{0}", two), fmt::format("/trip/v1/car/{0};{0}", two),
                                    std::string("/isochrone/v1/car/24.944,60.166?seconds=99999")})
    EXPECT_EQ(get(target)["code"], "TooBig") << target;
  const auto stop =
      nlohmann::ordered_json::parse(client.get("/trip/v1/car/" + two + "?generate_hints=false").body)["waypoints"][0];
  EXPECT_THAT(stop.dump(), testing::MatchesRegex(
                               R"(\{"waypoint_index":0,"trips_index":0,"distance":.*,"name":.*,"location":[^:]*)"));
}

TEST_F(Protocol, PrintedStepsAddUpToTheirLegs) {
  const Json route = get("/route/v1/car/" + two + ";24.94,60.17?steps=true")["routes"][0];
  for (const std::string key : {"duration", "distance", "weight"}) {
    double total = 0;
    for (const Json& leg : route["legs"]) {
      double sum = 0;
      for (const Json& step : leg["steps"]) sum += step[key].get<double>();
      EXPECT_NEAR(sum, leg[key], 1e-6);
      total += sum;
    }
    EXPECT_NEAR(total, route[key], 1e-6);
  }
}

// Each feature's line, as absolute numbers.
Json lines_in(const std::string& tile) {
  Json lines = Json::array();
  protozero::pbf_reader reader(tile);
  EXPECT_TRUE(reader.next(3));
  for (protozero::pbf_reader layer = reader.get_message(); layer.next(2);) {
    protozero::pbf_reader feature = layer.get_message();
    EXPECT_TRUE(feature.next(4));
    const auto packed = feature.get_packed_uint32();
    std::vector<std::uint32_t> words(packed.begin(), packed.end());
    EXPECT_EQ(std::pair(words[0], words[3]), std::pair(9U, static_cast<std::uint32_t>((words.size() - 4) / 2 * 8 + 2)));
    words.erase(words.begin() + 3);
    std::vector<std::int32_t> line;
    for (std::size_t i = 1; i < words.size(); ++i)
      line.push_back(protozero::decode_zigzag32(words[i]) + (i > 2 ? line[i - 3] : 0));
    lines.push_back(line);
  }
  return lines;
}

TEST_F(Protocol, TilesShowRoadsAtEveryZoomAndFewerFromAfar) {
  std::vector<std::size_t> counts;
  for (const int zoom : {0, 6, 10, 11, 22}) {
    const Coordinate road = router.nearest({.point = {24.95, 60.176}})[0].waypoint.location;
    const auto x = static_cast<int>(std::ldexp((road.lon + 180) / 360, zoom));
    const auto y = static_cast<int>(std::ldexp((1 - std::asinh(std::tan(road.lat * M_PI / 180)) / M_PI) / 2, zoom));
    const std::string tile = fmt::format("/tile/v1/car/tile({},{},{})", x, y, zoom);
    Json expected = Json::array();
    for (const Json roads = get(tile + ".json")["roads"]; const Json& line : roads) expected.push_back(line["line"]);
    EXPECT_EQ(lines_in(client.get(tile + ".mvt").body), expected) << zoom;
    counts.push_back(expected.size());
  }
  EXPECT_THAT(counts, testing::ElementsAre(testing::_, testing::Gt(0), testing::Gt(counts[1]), testing::Gt(counts[2]),
                                           testing::Gt(0)));
  EXPECT_EQ(get("/tile/v1/car/tile(2,0,1).mvt")["code"], "InvalidOptions");
}

TEST(Tiles, HaveSpeedsClassesNamesAndClosures) {
  const SketchMap map({.picture = "a-b-c\n    d",
                       .ways = {{"abc", "highway=primary,maxspeed=50,name=High"}, {"cd", "oneway=yes,maxheight=3"}},
                       .origin = {0.001, -0.001}});
  const auto roads = [&](const Vehicle& vehicle) {
    std::string text;
    for (const TileRoad& road : map.router().tile({"car", 8192, 8192, 14, vehicle}))
      text += fmt::format("{} {} {} {} {}; ", road.name, road.road_class, road.speed_kmh, road.is_two_way,
                          road.line.front()[0]);
    return text;
  };
  EXPECT_EQ(roads({}), "High primary 40 true 186; cd residential 25 false 522; ");
  map.router().update_traffic({.speeds = {{NodePair{'b', 'c'}, 0}}});
  EXPECT_EQ(roads({.height_m = 4}), "High primary 40 false 186; High primary 0 false 354; High primary 40 false 522; ");
}

}  // namespace
}  // namespace waymark::test
