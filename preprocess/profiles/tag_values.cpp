#include "preprocess/profiles/tag_values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

namespace waymark {
namespace {

struct Unit {
  std::string_view name;
  double factor;
};

constexpr double kFoot = 0.3048;
constexpr double kInch = 0.0254;
constexpr double kPound = 0.000'453'592'37;
constexpr double kShortTon = 2000 * kPound;
constexpr double kLongTon = 2240 * kPound;

// clang-format off
constexpr auto kSpeedUnits = std::to_array<Unit>({
    {"", 1}, {"km/h", 1}, {"kmh", 1}, {"kph", 1}, {"kmph", 1}, {"km", 1},
    {"mph", 1.609344}, {"knots", 1.852}, {"knot", 1.852}, {"kn", 1.852}});
constexpr auto kLengthUnits = std::to_array<Unit>({
    {"", 1}, {"m", 1}, {"meter", 1}, {"meters", 1}, {"metre", 1}, {"metres", 1}, {"mt", 1}, {"mtr", 1},
    {"cm", 0.01}, {"mm", 0.001},
    {"'", kFoot}, {"ft", kFoot}, {"feet", kFoot}, {"foot", kFoot}, {"’", kFoot}, {"′", kFoot}, {"´", kFoot},
    {"\"", kInch}, {"''", kInch}, {"in", kInch}, {"inch", kInch}, {"inches", kInch}, {"”", kInch}, {"″", kInch}});
// American signs call short tons "tons". No other ton is lighter, so that reading is the safe one.
constexpr auto kWeightUnits = std::to_array<Unit>({
    {"", 1}, {"t", 1}, {"to", 1}, {"tonne", 1}, {"tonnes", 1}, {"kg", 0.001},
    {"st", kShortTon}, {"ton", kShortTon}, {"tons", kShortTon}, {"short ton", kShortTon}, {"short tons", kShortTon},
    {"lt", kLongTon}, {"long tons", kLongTon}, {"cwt", kLongTon / 20},
    {"lb", kPound}, {"lbs", kPound}, {"pounds", kPound}});
constexpr auto kTimeUnits = std::to_array<Unit>({
    {"", 60}, {"s", 1}, {"sec", 1}, {"seconds", 1}, {"m", 60}, {"min", 60}, {"mins", 60}, {"minute", 60},
    {"minutes", 60}, {"h", 3600}, {"hr", 3600}, {"hrs", 3600}, {"hour", 3600}, {"hours", 3600},
    {"d", 86400}, {"dt", 86400}, {"day", 86400}, {"days", 86400}});
// clang-format on

constexpr std::size_t kLongestAmount = 32;
constexpr std::string_view kDigits = "0123456789";

std::string_view take(std::string_view& text, std::size_t length) {
  const std::string_view head = text.substr(0, length);
  text.remove_prefix(head.size());
  return head;
}

std::vector<std::string_view> split_at(std::string_view separators, std::string_view text) {
  std::vector<std::string_view> parts;
  for (; !text.empty(); take(text, 1)) {
    if (const std::string_view part = trim(take(text, text.find_first_of(separators))); !part.empty())
      parts.push_back(part);
  }
  return parts;
}

// A comma is the decimal point, unless the unit is so small that it must be grouping thousands.
std::optional<double> parse_number(std::string_view text, double unit) {
  std::string digits(text);
  if (unit <= 0.001 && digits.size() > 4 && digits[digits.size() - 4] == ',') std::erase(digits, ',');
  std::ranges::replace(digits, ',', '.');
  double value = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::fixed);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return value;
}

std::string with_plain_spaces(std::string_view text) {
  std::string plain(text);
  for (std::size_t at = 0; (at = plain.find("\xC2\xA0", at)) != std::string::npos;) plain.replace(at, 2, " ");
  return plain;
}

// "20 000 lbs" as "20000 lbs".
std::string without_spaced_thousands(std::string text) {
  constexpr std::size_t kGroup = 3;
  for (std::size_t at = 1; (at = text.find(' ', at)) != std::string::npos; ++at) {
    const std::size_t group_end = std::min(text.size(), text.find_first_not_of(kDigits, at + 1));
    if (kDigits.find(text[at - 1]) != std::string_view::npos && group_end == at + 1 + kGroup) text.erase(at, 1);
  }
  return text;
}

// Adds up numbers with ever smaller units, as in `12 ft 6 in`. A bare number is inches in `12'6`, centimetres in
// `1m80`, and tenths in `7t5`.
std::optional<double> parse_amount(std::string_view original, std::span<const Unit> units) {
  const std::string lower = to_lower(with_plain_spaces(trim(original)));
  double total = 0;
  std::optional<double> last_factor;
  std::string_view last_name;
  for (std::string_view rest = lower; !rest.empty();) {
    const std::string_view number = take(rest, rest.find_first_not_of("0123456789.,"));
    std::string_view name = trim(take(rest, rest.find_first_of(kDigits)));
    if (name.size() > 1 && (name.ends_with('.') || name.ends_with('-'))) name = trim(name.substr(0, name.size() - 1));
    const auto unit = std::ranges::find(units, name, &Unit::name);
    if (unit == units.end() || (name.empty() && !rest.empty())) return std::nullopt;
    double factor = unit->factor;
    if (name.empty() && last_factor == kFoot) factor = kInch;
    if (name.empty() && last_name == "m" && number.size() == 2 && factor == 1) factor = 0.01;
    if (name.empty() && last_name == "t" && number.size() == 1) factor = 0.1;
    const std::optional<double> value = parse_number(number, factor);
    if (!value || (last_factor && factor >= *last_factor)) return std::nullopt;
    total += *value * factor;
    last_factor = factor;
    last_name = name;
  }
  return total > 0 && std::isfinite(total) ? std::optional(total) : std::nullopt;
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kBlanks)));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::vector<std::string_view> split_list(std::string_view text) { return split_at(";|", text); }

std::vector<std::string_view> split_words(std::string_view text) { return split_at(";|,/", text); }

bool is_one_word(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return letter >= '_' && letter <= 'z'; });
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::optional<double> parse_speed_kmh(std::string_view text) {
  text = trim(text);
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return parse_amount(text, kSpeedUnits);
  const std::string country = to_lower(text.substr(0, colon));
  std::string_view zone = text.substr(colon + 1);
  if (zone.starts_with("zone")) take(zone, zone.starts_with("zone:") ? 5 : 4);
  const bool in_miles = (country == "gb" || country == "uk" || country == "us") &&
                        zone.find_first_not_of(kDigits) == std::string_view::npos;
  return parse_amount(std::string(zone) + (in_miles ? "mph" : ""), kSpeedUnits);
}

std::optional<double> parse_length_m(std::string_view text) {
  if (const auto metres = parse_amount(text, kLengthUnits)) return metres;
  // Feet come before inches, whichever marks they have.
  std::string mended(text);
  const std::size_t feet = mended.find_first_of("'\"");
  const std::size_t inches = mended.find_last_of("'\"");
  if (feet == inches) return std::nullopt;
  mended[feet] = '\'';
  mended[inches] = '"';
  return parse_amount(mended, kLengthUnits);
}

std::optional<double> parse_weight_t(std::string_view text) {
  return parse_amount(without_spaced_thousands(with_plain_spaces(text)), kWeightUnits);
}

std::optional<std::int64_t> parse_measure(Size::Dimension dimension, std::string_view text) {
  const auto parse = dimension <= Size::kLength ? parse_length_m : parse_weight_t;
  std::optional<double> amount = parse(text);
  // A sign is better obeyed in part than not at all: "3.5m (11'6)", "7.5t mgw", "3.5-4".
  // An unknown unit must not pass for none.
  for (std::size_t end = std::min(text.size(), kLongestAmount); !amount && end-- > 1;) {
    const std::string_view head = trim(text.substr(0, end));
    const bool ends_with_unit = !head.empty() && kDigits.find(head.back()) == std::string_view::npos;
    const bool starts_range =
        text[end] == '-' && text.find_first_not_of("0123456789., ", end + 1) == std::string_view::npos;
    if (starts_range || text[end] == '(' || text[end] == '/' || (text[end] == ' ' && ends_with_unit))
      amount = parse(head);
  }
  if (!amount || Size::units(*amount) == 0) return std::nullopt;
  // No road has a limit of 190 m or 12,000 t: the mapper has left out "cm" or "kg".
  if (dimension <= Size::kWidth && *amount >= 100) *amount /= *amount >= 1000 ? 1000 : 100;
  if (dimension >= Size::kWeight && *amount >= 1000) *amount /= 1000;
  return Size::units(*amount);
}

std::optional<double> parse_duration_s(std::string_view text) {
  std::string spelled = to_lower(trim(text));
  if (spelled.starts_with('p')) {
    for (const std::string_view zero : {"p0y", "p0m"}) {
      if (spelled.starts_with(zero)) spelled.erase(1, 2);
    }
    // Before the T of ISO 8601, an M would be months.
    if (spelled.find('m') < spelled.find('t')) return std::nullopt;
    spelled.erase(0, spelled.starts_with("pt") ? 2 : 1);
  } else if (const std::size_t hours = spelled.find(':'); hours != std::string::npos) {
    if (spelled.ends_with('h')) spelled.pop_back();
    spelled[hours] = 'h';
    if (const std::size_t minutes = spelled.find(':'); minutes != std::string::npos) {
      spelled[minutes] = 'm';
      spelled += 's';
    }
  }
  return parse_amount(spelled, kTimeUnits);
}

}  // namespace waymark
