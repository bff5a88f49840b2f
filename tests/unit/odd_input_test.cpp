#include <gmock/gmock.h>

#include "engine/base/encoding.h"
#include "http/protocol/call.h"
#include "http/protocol/url.h"
#include "preprocess/profiles/tag_values.h"

// Inputs at the edges of what the parsers take. tests/fuzz looks for more.
namespace waymark {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Lt;
using testing::SizeIs;

std::string complaint_about(std::string_view target) {
  try {
    http::parse_call<RouteRequest>(http::parse_service_url(http::percent_decode(target)));
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return {};
}

TEST(OddInput, AMessageQuotesOnlyAPrintableExcerptOfTheUrl) {
  const std::string word = "a%00%0Ab" + std::string(1000, 'c');
  for (const std::string& target : {"/" + word + "/v2/car/0,0;0,0", "/route/v1/car/0,0;0,0?algorithm=" + word})
    EXPECT_THAT(complaint_about(target), AllOf(HasSubstr("\"a  bccc"), SizeIs(Lt(200))));
}

TEST(OddInput, NumbersPastUnicodeAreNotUtf8) {
  EXPECT_EQ(decode_text("\xF4\x8F\xBF\xBF"), "\U0010FFFF");
  EXPECT_EQ(decode_text("\xF6\xA0\xA9\xAE"), "ö\u00A0©®");
}

TEST(OddInput, AnAmountIsFiniteAndMoreThanNothing) {
  EXPECT_EQ(parse_duration_s(std::string(306, '9') + " days"), std::nullopt);
  EXPECT_EQ(parse_measure(Size::kHeight, "0.0000001"), std::nullopt);
  EXPECT_EQ(parse_speed_kmh(" GB:zone20 "), parse_speed_kmh("20 mph"));
}

}  // namespace
}  // namespace waymark
