#include "http/protocol/url.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "http/protocol/polyline.h"

namespace waymark::http {
namespace {

class UrlParser {
 public:
  explicit UrlParser(std::string_view target) : target_(target) {}

  RawRequest parse_bare() && {
    parse_head();
    skip("/");
    return parse_options("the profile");
  }

  RawRequest parse() && {
    parse_head();
    expect_slash();
    if (url_.service == "tile") {
      if (skip("tile(")) url_.tile = take_until(")");
      if (url_.tile.empty() || !skip(")")) throw malformed_query(position_, "expected tile(x,y,zoom).mvt");
    } else {
      parse_places();
    }
    if (skip(".")) url_.format = take_until("?");
    return parse_options("the coordinates");
  }

  std::vector<Point> parse_points() && {
    parse_places();
    if (!rest().empty()) throw malformed_query(position_, "expected nothing after the coordinates");
    return std::move(url_.points);
  }

 private:
  void parse_places() { rest().starts_with("polyline") ? parse_polyline() : parse_coordinates(); }

  void parse_head() {
    url_.service = path_part();
    if (const std::string_view version = path_part(); version != "v1") {
      throw Refusal("InvalidVersion", fmt::format("Service {} not found! Its version is v1, not {}.",
                                                  quote(url_.service), quote(version)));
    }
    url_.profile = path_part();
  }

  RawRequest parse_options(std::string_view after) {
    if (!rest().empty() && !skip("?")) throw malformed_query(position_, fmt::format("expected ? after {}", after));
    for (; !rest().empty(); skip("&")) parse_option();
    return std::move(url_);
  }

  std::string_view rest() const { return target_.substr(position_); }

  bool skip(std::string_view text) {
    if (!rest().starts_with(text)) return false;
    position_ += text.size();
    return true;
  }

  std::string_view take_until(std::string_view stops) {
    const std::string_view text =
        rest().substr(0, stops.size() == 1 ? rest().find(stops.front()) : rest().find_first_of(stops));
    position_ += text.size();
    return text;
  }

  void expect_slash() {
    if (skip("/") && !rest().empty() && rest().front() != '/' && rest().front() != '?') return;
    throw Refusal(
        "InvalidUrl",
        fmt::format("URL string malformed close to position {}: expected /service/v1/profile/coordinates", position_));
  }

  std::string_view path_part() {
    expect_slash();
    return take_until("/?");
  }

  // A polyline may hold a `?`, but never a bracket.
  void parse_polyline() {
    const std::size_t start = position_;
    const bool is_precise = skip("polyline6(");
    const bool opens = is_precise || skip("polyline(");
    const auto line = decode_polyline(take_until(")"), is_precise ? 1e6 : 1e5);
    if (!opens || !line || !skip(")")) throw malformed_query(start, "the polyline is not valid");
    url_.points.assign(line->begin(), line->end());
  }

  void parse_coordinates() {
    const std::size_t start = position_;
    std::string_view list = take_until("?");
    // In `1,2.json` the dot starts the format, not a fraction.
    if (const std::size_t dot = list.rfind('.');
        dot != std::string_view::npos && dot + 1 < list.size() &&
        list.find_first_not_of("abcdefghijklmnopqrstuvwxyz", dot + 1) == std::string_view::npos) {
      list = list.substr(0, dot);
      position_ = start + dot;
    }
    for (const std::string_view text : split(list, ';')) {
      const std::optional<Coordinate> place = parse_coordinate(text);
      if (!place) {
        throw malformed_query(static_cast<std::size_t>(text.data() - target_.data()),
                              fmt::format("expected longitude,latitude but found {}", quote(text)));
      }
      url_.points.emplace_back(*place);
    }
  }

  void parse_option() {
    const std::size_t start = position_;
    const std::string_view name = take_until("=&");
    const std::string_view value = skip("=") ? take_until("&") : "";
    if (!name.empty() || !value.empty()) url_.options.push_back(std::make_shared<TextValue>(name, value, start));
  }

  std::string_view target_;
  std::size_t position_ = 0;
  RawRequest url_;
};

}  // namespace

Refusal malformed_query(std::size_t position, std::string_view cause) {
  return {"InvalidQuery", fmt::format("Query string malformed close to position {}: {}", position, cause)};
}

std::string percent_decode(std::string_view text) {
  std::string decoded;
  decoded.reserve(text.size());
  for (std::size_t percent = 0; (percent = text.find('%')) != std::string_view::npos;) {
    const std::string_view digits = text.substr(percent + 1, 2);
    unsigned char byte = '%';
    const bool is_escape =
        digits.size() == 2 && std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    decoded.append(text.substr(0, percent)).push_back(is_escape ? static_cast<char>(byte) : '%');
    text.remove_prefix(percent + (is_escape ? 3 : 1));
  }
  return decoded.append(text);
}

std::string_view service_of(std::string_view target) {
  if (target.starts_with('/')) target.remove_prefix(1);
  return target.substr(0, target.find_first_of("/?"));
}

RawRequest parse_service_url(std::string_view decoded_target) { return UrlParser(decoded_target).parse(); }

RawRequest parse_bare_url(std::string_view decoded_target) { return UrlParser(decoded_target).parse_bare(); }

std::vector<Point> parse_points(std::string_view text) { return UrlParser(text).parse_points(); }

std::vector<std::string> split_names(std::string_view text) {
  std::vector<std::string> names;
  for (std::string_view part : split(text, ',')) {
    part.remove_prefix(std::min(part.size(), part.find_first_not_of(' ')));
    if (!part.empty()) names.emplace_back(part.substr(0, part.find_last_not_of(' ') + 1));
  }
  return names;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
    parts.push_back(text.substr(0, end));
  }
  parts.push_back(text);
  return parts;
}

std::optional<double> parse_number(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<Coordinate> parse_coordinate(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const std::optional<double> lon = parse_number(text.substr(0, comma));
  const std::optional<double> lat = parse_number(text.substr(comma + 1));
  return lon && lat ? std::optional(Coordinate{*lon, *lat}) : std::nullopt;
}

}  // namespace waymark::http
