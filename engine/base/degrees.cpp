#include "engine/base/degrees.h"

#include <algorithm>
#include <string>
#include <utility>

#include "engine/base/csv.h"

namespace waymark {
namespace {

constexpr std::size_t kLongestCell = 100;
constexpr std::string_view kMarks = "*'\"";  // Of degrees, minutes and seconds, in `plain_angle`.

std::string_view without(std::string_view edges, std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(edges), text.size()));
  return text.substr(0, text.find_last_not_of(edges) + 1);
}

// In ASCII and upper case, and without what keeps a spreadsheet from taking it for a number.
std::string plain_angle(std::string_view cell) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 19> kLookAlikes = {{{"°", "*"},
                                                                                                 {"º", "*"},
                                                                                                 {"˚", "*"},
                                                                                                 {"′", "'"},
                                                                                                 {"’", "'"},
                                                                                                 {"‘", "'"},
                                                                                                 {"´", "'"},
                                                                                                 {"″", "\""},
                                                                                                 {"”", "\""},
                                                                                                 {"“", "\""},
                                                                                                 {"''", "\""},
                                                                                                 {"−", "-"},
                                                                                                 {"–", "-"},
                                                                                                 {"\u00A0", " "},
                                                                                                 {"\u202F", " "},
                                                                                                 {"\n", " "},
                                                                                                 {"\r", " "},
                                                                                                 {"\u200B", ""},
                                                                                                 {"\u200E", ""}}};
  if (cell.starts_with("=\"") && cell.ends_with('"')) cell = without("=\"", cell);
  std::string text(cell.substr(cell.starts_with('\'') ? 1 : 0));
  for (const auto& [mark, plain] : kLookAlikes) {
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos;) text.replace(at, mark.size(), plain);
  }
  for (char& letter : text) letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  return text;
}

// Degrees, and perhaps minutes and seconds. Only the last may have a fraction.
std::optional<double> parse_sexagesimal(std::string_view text) {
  double degrees = 0;
  double parts_a_degree = 1;
  for (const char mark : kMarks) {
    const std::string_view number = text.substr(0, text.find_first_not_of("0123456789.,"));
    const std::size_t digits = std::min(number.find_first_of(".,"), number.size());
    const std::optional<double> value = parse_decimal(number);
    if (!value || (parts_a_degree > 1 && (*value >= 60 || digits > 2))) return std::nullopt;
    degrees += *value / parts_a_degree;
    parts_a_degree *= 60;
    text = without(" ", text.substr(number.size()));
    if (text.starts_with(mark) || text.starts_with(':')) text = without(" ", text.substr(1));
    if (text.empty()) return degrees;
    if (digits < number.size()) break;
  }
  return std::nullopt;
}

std::optional<Angle> parse_plain_angle(std::string_view text) {
  constexpr std::string_view kSides = "EWNS";
  text = without(" ", text);
  if (text.empty()) return std::nullopt;
  const bool side_leads = kSides.find(text.front()) != std::string_view::npos;
  if (const std::size_t side = kSides.find(side_leads ? text.front() : text.back()); side != std::string_view::npos) {
    const auto degrees = parse_sexagesimal(without(" ", text.substr(side_leads ? 1 : 0, text.size() - 1)));
    if (!degrees) return std::nullopt;
    return Angle{side % 2 == 0 ? *degrees : -*degrees, side < 2 ? Axis::kLongitude : Axis::kLatitude};
  }
  if (const auto degrees = parse_decimal(text))
    return Angle{.degrees = *degrees, .is_whole = text.find_first_of(".,") == std::string_view::npos};
  // Without a side or a degree sign, "8 36" and "8:36" are something else.
  if (text.find(kMarks.front()) == std::string_view::npos) return std::nullopt;
  const bool is_negative = text.starts_with('-');
  const auto degrees = parse_sexagesimal(text.substr(is_negative || text.starts_with('+') ? 1 : 0));
  if (!degrees) return std::nullopt;
  return Angle{is_negative ? -*degrees : *degrees};
}

}  // namespace

std::optional<Angle> parse_angle(std::string_view cell) {
  if (cell.size() > kLongestCell) return std::nullopt;
  return parse_plain_angle(plain_angle(cell));
}

std::optional<std::array<Angle, 2>> parse_angle_pair(std::string_view cell) {
  if (cell.size() > kLongestCell) return std::nullopt;
  const std::string plain = plain_angle(cell);
  const bool is_wkt = plain.starts_with("POINT");
  const std::string_view text = without(" ()[]", std::string_view(plain).substr(is_wkt ? 5 : 0));
  for (std::size_t gap = 0; (gap = text.find_first_of(",;/ ", gap + 1)) != std::string_view::npos;) {
    std::optional<Angle> first = parse_plain_angle(text.substr(0, gap));
    if (!first || first->is_whole) continue;
    const std::optional<Angle> second = parse_plain_angle(text.substr(gap + 1));
    if (!second || second->is_whole) continue;
    // "8° 36.6'" is one angle.
    if (parse_plain_angle(text)) break;
    if (is_wkt) first->axis = Axis::kLongitude;
    return std::array{*first, *second};
  }
  return std::nullopt;
}

}  // namespace waymark
