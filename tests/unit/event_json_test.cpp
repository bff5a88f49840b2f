#include <gmock/gmock.h>

#include "engine/events/event_json.h"
#include "tests/support/files.h"

namespace waymark::test {
namespace {

using testing::HasSubstr;

std::string read_back(std::string_view json) { return to_feature({parse_events(json, "Europe/Berlin").at(0)}); }

TEST(EventJson, ReadsAnEventHoweverItIsSaved) {
  const std::string plain = R"({"id":"7","note":"Straße","ways":[12],"closed":true,"ends":"2030-05-03T06:00Z"})";
  std::string utf16 = "\xFF\xFE";
  for (const char letter :
       std::string("{\"id\":7,\"note\":\"Stra\337e\",\"ways\":12,\"closed\":true,\"ends\":\"2030-05-03T08:00\"}"))
    utf16 += {letter, '\0'};
  for (
      const std::string& json : std::vector<std::string>{
          "\uFEFF[\r\n" + plain + "\r\n]\r\n", utf16,
          "{\"id\":\"7\",\"note\":\"Stra\337e\",\"ways\":[\"12\"],\"closed\":true,\"speed\":null,\"ends\":\"2030-05-03 "
          "08:00+02:00\"}",
          R"({"type":"Feature","id":7,"geometry":null,"properties":{"note":"Straße","ways":[12.0],"closed":true,"ends":"2030-05-03T08:00"}})"})
    EXPECT_EQ(read_back(json), read_back(plain)) << json;
  EXPECT_EQ(read_back(read_back(plain)), read_back(plain));
}

TEST(EventJson, RefusesWhatItWouldMisread) {
  for (const auto& [json, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"id":"a","end":"2030-05-03T06:00Z"})", R"(event "a": the key "end" is unknown)"},
           {R"([{"id":"a"},{"limits":{"hieght":3}}])", "event 2: the key \"hieght\" is unknown"},
           {R"({"ways":[1],"ways":[2]})", "given twice"},
           {R"({"closed":"false"})", "closed takes true or false"},
           {R"({"speed":"30 mph"})", "speed takes a number"},
           {R"({"ways":[2.7e+20]})", "ways takes OSM ids"},
           {R"({"ways":["1,234"]})", "ways takes OSM ids"},
           {R"({"profiles":[]})", "profiles is an empty list"},
           {R"({"ends":"2030-05-03"})", "expected a time"},
           {R"({"line":[[8,47],[8,48]]})", "line takes a GeoJSON LineString"},
           {"{\"id\":\"a\"}\n{\"id\":\"b\"}\n", "line 2"},
           {R"([{"id":"a"},)", "unexpected end"}})
    EXPECT_THAT(error_of(ErrorCode::kInvalidValue, [&, &json = json] { parse_events(json); }), HasSubstr(cause))
        << json;
}

TEST(EventJson, RefusesTooManyBeforeItReadsThem) {
  std::string json = "[{}";
  for (int i = 0; i < 50'000; ++i) json += ",{}";
  EXPECT_THAT(error_of(ErrorCode::kTooBig, [&] { parse_events(json + ", and never an end"); }),
              HasSubstr("50000 events"));
  EXPECT_THAT(error_of(ErrorCode::kTooBig, [&] { parse_events(std::string(100'000, '[')); }), HasSubstr("nested"));
}

}  // namespace
}  // namespace waymark::test
