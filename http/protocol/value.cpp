#include "http/protocol/value.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "http/protocol/url.h"

namespace waymark::http {

bool Value::flag() const {
  if (!is_flag()) refuse("true or false");
  return is_word("true");
}

std::size_t Value::position_in(std::span<const std::string_view> words) const {
  const auto found = std::ranges::find_if(words, [&](std::string_view word) { return is_word(word); });
  if (found == words.end()) refuse(fmt::format("{}", fmt::join(words, " or ")));
  return static_cast<std::size_t>(found - words.begin());
}

Bearing Value::bearing() const {
  std::vector<double> numbers;
  for_each_item(Separator::kComma, [&](const Value& item) { numbers.push_back(item.number()); });
  if (numbers.size() != 2) refuse("degrees,range");
  return {numbers[0], numbers[1]};
}

void Value::refuse_length(std::size_t items, std::size_t points) const {
  throw Refusal("InvalidOptions", fmt::format("Number of elements in {} size {} does not match coordinate size {}",
                                              name(), items, points));
}

Refusal Value::malformed(std::string_view complaint) const {
  return {"InvalidQuery", fmt::format("the option {} {}", quote(name()), complaint)};
}

bool TextValue::is_number() const { return parse_number(text_).has_value(); }

double TextValue::number() const {
  const std::optional<double> value = parse_number(text_);
  if (!value) refuse("a number");
  return *value;
}

std::size_t TextValue::whole_number() const {
  std::size_t value = 0;
  const auto [end, error] = std::from_chars(text_.begin(), text_.end(), value);
  if (error != std::errc() || end != text_.end()) refuse("a whole number");
  return value;
}

std::vector<Polygon> TextValue::areas() const {
  std::vector<Polygon> polygons;
  if (is_empty()) return polygons;
  for (const std::string_view ring : split(text_, '|')) {
    Polygon& polygon = polygons.emplace_back();
    for (const std::string_view text : split(ring, ';')) {
      const std::optional<Coordinate> corner = parse_coordinate(text);
      if (!corner) part(text).refuse("rings of lon,lat;lon,lat;... separated by |");
      polygon.outline.push_back(*corner);
    }
  }
  return polygons;
}

std::pair<std::string_view, double> TextValue::with_factor(std::string_view expected) const {
  const std::vector<std::string_view> parts = split(text_, ':');
  const std::optional<double> factor =
      parts.size() == 2 ? parse_number(parts[1].substr(parts[1].starts_with(' ') ? 1 : 0)) : std::nullopt;
  if (!factor || parts[0].empty()) refuse(expected);
  return {parts[0], *factor};
}

std::map<std::string, double> TextValue::factors() const {
  std::map<std::string, double> factors;
  for (const std::string& text : split_names(text_)) {
    const auto [road, factor] = part(text).with_factor("items such as residential:1.5, separated by commas");
    if (!factors.emplace(road, factor).second) throw malformed(fmt::format("names {} twice", quote(road)));
  }
  return factors;
}

std::vector<AreaFactor> TextValue::area_factors() const {
  std::vector<AreaFactor> factors;
  for (const std::string_view text : split(text_, '|')) {
    const auto [ring, factor] = part(text).with_factor("rings of lon,lat;lon,lat;...:factor separated by |");
    factors.push_back({part(ring).areas(), factor});
  }
  return factors;
}

void TextValue::for_each_item(Separator separator, const std::function<void(const Value&)>& visit) const {
  if (separator == Separator::kLooseComma) {
    for (const std::string& text : split_names(text_)) visit(part(text));
  } else {
    for (const std::string_view text : split(text_, separator == Separator::kComma ? ',' : ';')) visit(part(text));
  }
}

void TextValue::refuse(std::string_view expected) const {
  throw malformed(fmt::format("takes {}, not {}", expected, quote(text_)));
}

Refusal TextValue::malformed(std::string_view complaint) const {
  const Refusal refusal = Value::malformed(complaint);
  return position_ > 0 ? malformed_query(position_, refusal.what()) : refusal;
}

}  // namespace waymark::http
