#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "engine/base/utf8.h"
#include "http/protocol/polyline.h"
#include "http/server/framing.h"
#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

using Parser = std::optional<double> (*)(std::string_view);

// 0 stands for no value.
void expect_values(Parser parse, const std::vector<std::pair<std::string, double>>& cases) {
  for (const auto& [text, value] : cases) EXPECT_NEAR(parse(text).value_or(0), value, 1e-3) << text;
}

TEST(TagValues, Speeds) {
  expect_values(parse_speed_kmh, {{"50", 50},
                                  {" 50 km/h ", 50},
                                  {"50kph", 50},
                                  {"7,5", 7.5},
                                  {"30 MPH", 48.280},
                                  {"5 knots", 9.26},
                                  {"DE:zone30", 30},
                                  {"DE:zone:20", 20},
                                  {"FR:30", 30},
                                  {"GB:zone20", 32.187},
                                  {"", 0},
                                  {"0", 0},
                                  {"-5", 0},
                                  {"signals", 0},
                                  {"DE:urban", 0},
                                  {"50 60", 0},
                                  {"1e9", 0},
                                  {"inf", 0}});
}

TEST(TagValues, Lengths) {
  expect_values(parse_length_m, {{"3.5", 3.5},
                                 {"3,5 m", 3.5},
                                 {"350cm", 3.5},
                                 {"12'6\"", 3.81},
                                 {"12' 6", 3.81},
                                 {"12'6''", 3.81},
                                 {"12 ft 6 in", 3.81},
                                 {"12′6″", 3.81},
                                 {"10'", 3.048},
                                 {"6'-2\"", 1.88},
                                 {"1m80", 1.8},
                                 {"1.8 m.", 1.8},
                                 {"default", 0},
                                 {"3.5.1", 0},
                                 {"12 6\"", 0},
                                 {"3 t", 0}});
}

TEST(TagValues, Weights) {
  expect_values(parse_weight_t, {{"7.5", 7.5},
                                 {"7,5 t", 7.5},
                                 {"3,500", 3.5},
                                 {"3500 kg", 3.5},
                                 {"3,500 kg", 3.5},
                                 {"5 st", 4.536},
                                 {"10,000 lbs", 4.536},
                                 {"20 000 lbs", 9.072},
                                 {"10 tons", 9.072},
                                 {"30 cwt", 1.524},
                                 {"none", 0}});
}

TEST(TagValues, Durations) {
  expect_values(parse_duration_s, {{"45", 2700},
                                   {"1:30", 5400},
                                   {"01:30:15", 5415},
                                   {"00:05", 300},
                                   {"36:00", 129'600},
                                   {"PT1H30M", 5400},
                                   {"PT90S", 90},
                                   {"P0Y0M0DT1H30M", 5400},
                                   {"P1DT2H", 93'600},
                                   {"P1D", 86'400},
                                   {"1 h 30 min", 5400},
                                   {"1h30", 5400},
                                   {"20 minutes", 1200},
                                   {"P1M", 0},
                                   {"00:00", 0},
                                   {"soon", 0},
                                   {"1:2:3:4", 0}});
}

TEST(Utf8, InvalidBytesAndControlsAreReplaced) {
  EXPECT_EQ(valid_utf8("aä€\U0001F697"), "aä€\U0001F697");
  EXPECT_EQ(valid_utf8("a\xC3"), "a\uFFFD");
  EXPECT_EQ(valid_utf8("\xC0\xAF\xED\xA0\x80"), "\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD");
  EXPECT_EQ(valid_utf8("\xE2\x82z\xF4\x90\x80\x80"), "\uFFFD\uFFFDz\uFFFD\uFFFD\uFFFD\uFFFD");
  EXPECT_EQ(printable("a\x1B[2J\n\xC2\x9Bz£"), "a [2J  z£");
}

std::string without_trailing_zeros(std::string text) {
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

TEST(Json, NumbersMatchTheLibrarysFormatting) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 20'000; ++i) {
    const double tenths = static_cast<double>(random() % (std::uint64_t{1} << (i % 40))) / 10;
    ASSERT_EQ(http::JsonWriter().tenths(tenths + 0.04).take(), without_trailing_zeros(fmt::format("{:.1f}", tenths)));
    const double degrees = static_cast<double>(static_cast<std::int64_t>(random() % 360'000'000) - 180'000'000) / 1e6;
    const double round = std::round(degrees * 100) / 100 + 0.0;
    ASSERT_EQ(http::JsonWriter().coordinate({degrees, round}).take(),
              fmt::format("[{},{}]", without_trailing_zeros(fmt::format("{:.6f}", degrees)),
                          without_trailing_zeros(fmt::format("{:.6f}", round))));
  }
  EXPECT_EQ(http::JsonWriter().tenths(INFINITY).raw(" ").tenths(1e300).raw(" ").number(0.12345, 3).take(),
            "null 1e+300 0.123");
}

TEST(Polyline, MatchesThePublishedExampleAndRoundTrips) {
  http::JsonWriter json;
  http::write_polyline(json, std::vector<Coordinate>{{-120.2, 38.5}, {-120.95, 40.7}, {-126.453, 43.252}}, 1e5);
  EXPECT_EQ(json.take(), "\"_p~iF~ps|U_ulLnnqC_mqNvxq`@\"");

  std::mt19937 random(1);
  std::vector<Coordinate> line = {{-180, -90}, {180, 90}};
  for (int i = 0; i < 2000; ++i)
    line.push_back({static_cast<double>(random() % (1U << (i % 26))) / 1e6, -static_cast<double>(random() % 40) / 1e6});
  http::write_polyline(json, line, 1e6);
  std::string text = json.take();
  for (std::size_t escape = 0; (escape = text.find('\\', escape)) != std::string::npos; ++escape) text.erase(escape, 1);
  EXPECT_EQ(http::decode_polyline(text.substr(1, text.size() - 2), 1e6), line);
  for (const char* broken : {"?", "_", "? ", "________?"}) EXPECT_FALSE(http::decode_polyline(broken, 1e5)) << broken;
}

TEST(Framer, FindsTheSameFrameByteByByte) {
  const std::string request = "\r\nPUT /a?b HTTP/1.1\r\nContent-Length:  3 \r\nConnection: TE, close\r\n\r\n";
  http::Framer framer;
  const http::FrameLimits limit = {100, 100, [](std::string_view /*authorization*/) { return 100; }};
  for (std::size_t size = 0; size < request.size(); ++size) ASSERT_FALSE(framer.scan(request.substr(0, size), limit));
  const http::Frame frame = framer.scan(request, limit).value_or(http::Frame{});
  EXPECT_EQ(request.substr(frame.target_start, frame.target_end - frame.target_start), "/a?b");
  EXPECT_EQ(frame.start, 2);
  EXPECT_EQ(frame.end, request.size() + 3);
  EXPECT_TRUE(frame.closes);
}

}  // namespace
}  // namespace waymark
