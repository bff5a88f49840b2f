#include "engine/base/stop_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

#include "engine/base/csv.h"
#include "engine/base/degrees.h"
#include "engine/base/utf8.h"

namespace waymark {
namespace {

using HeadingWords = std::vector<std::string>;

// Lists of words, as `plain_heading` leaves them: without the letters beyond ASCII.
constexpr std::string_view kLongitudes = " lon lng long longitude longitud longitudine lngengrad laengengrad ";
constexpr std::string_view kLatitudes = " lat latitude latitud latitudine breitengrad ";
constexpr std::string_view kPairs =
    " coordinates coordinate coords coord koordinaten coordonnes coordenadas gps location position geometry geom wkt ";
constexpr std::string_view kStreetHeadings = " street streetname road strasse strae straat rue calle rua ";

bool is_among(std::string_view list, const std::string& word) {
  return list.find(' ' + word + ' ') != std::string_view::npos;
}

// Lower is better.
enum class Fit { kNamed, kNamedAmongWords, kLetter, kLetterAmongWords, kNone };

// "lat" of "gpslat", "latdeg" or "lat1".
std::string stem_of(std::string word) {
  for (const std::string_view filler : {"gps", "geo", "stop", "wgs84", "coordinate", "coord", "degrees", "deg"}) {
    if (word.starts_with(filler)) word.erase(0, filler.size());
    if (word.ends_with(filler)) word.resize(word.size() - filler.size());
  }
  return word.substr(0, word.find_last_not_of("0123456789") + 1);
}

Fit fit_of(std::string_view heading, std::string_view names, const std::string& letter) {
  HeadingWords words = words_of(heading);
  std::ranges::transform(words, words.begin(), stem_of);
  std::erase(words, "");
  Fit best = Fit::kNone;
  for (const std::string& word : words) {
    if (words.size() == 1 && is_among(names, word)) return Fit::kNamed;
    // Between "x" and "depot lon", only the user can choose.
    if (words.size() == 1 && word == letter) return Fit::kNamedAmongWords;
    // "Long name" is no longitude, if anything else is.
    if (word == letter || is_among(names, word))
      best = std::min(best, word == letter || word == "long" ? Fit::kLetterAmongWords : Fit::kNamedAmongWords);
  }
  return best;
}

// Whether a heading such as "lat, lon" or "Position (LngLat)" has the latitude first. Nothing if it lacks either.
std::optional<bool> order_in(std::string_view heading) {
  const HeadingWords words = words_of(heading, true);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string next = i + 1 < words.size() ? words[i + 1] : "";
    if (is_among(" latlon latlng latlong ", words[i]) ||
        (is_among(kLatitudes, words[i]) && is_among(kLongitudes, next)))
      return true;
    if (is_among(" lonlat lnglat longlat ", words[i]) ||
        (is_among(kLongitudes, words[i]) && is_among(kLatitudes, next)))
      return false;
  }
  return std::nullopt;
}

// All columns of the best fit.
template <typename FitOf>
std::vector<std::size_t> best_columns(CsvRow cells, FitOf fit_of_cell) {
  std::vector<std::size_t> columns;
  Fit best = Fit::kNone;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Fit fit = fit_of_cell(cells[i]);
    if (fit < best) columns.clear();
    best = std::min(best, fit);
    if (fit == best && fit != Fit::kNone) columns.push_back(i);
  }
  return columns;
}

Fit fit_for_pair(std::string_view heading) {
  if (order_in(heading)) return Fit::kNamed;
  const HeadingWords words = words_of(heading);
  const auto is_pair_word = [](const std::string& word) { return is_among(kPairs, word); };
  if (words.empty() || !std::ranges::all_of(words, is_pair_word)) return Fit::kNone;
  return words.front() == "location" || words.front() == "position" ? Fit::kLetter : Fit::kNamedAmongWords;
}

std::size_t name_column(CsvRow cells, const StopColumns& columns) {
  for (const std::string_view names :
       {" name ", " stopname customername nom nombre ", " stop label customer client kunde title ", " id "}) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (i != columns.lon && i != columns.lat && is_among(names, plain_heading(cells[i]))) return i;
    }
  }
  return kNoColumn;
}

std::size_t street_column(CsvRow cells) {
  const auto found =
      std::ranges::find_if(cells, [](std::string_view cell) { return is_among(kStreetHeadings, plain_heading(cell)); });
  return found == cells.end() ? kNoColumn : static_cast<std::size_t>(found - cells.begin());
}

// "S1" and "12E" can be read as degrees, but are more often names.
bool is_like_label(std::string_view cell) {
  return std::ranges::all_of(cell, [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == ' '; }) &&
         std::ranges::count(cell, ' ') <= 1;
}

}  // namespace

HeadingWords words_of(std::string_view heading, bool with_remark) {
  if (!with_remark) heading = heading.substr(0, heading.find_first_of("([", 1));
  HeadingWords words(1);
  unsigned char before = ' ';
  for (const unsigned char letter : heading) {
    const bool is_gap = letter < 0x80 && std::isalnum(letter) == 0;
    if (is_gap || (std::islower(before) != 0 && std::isupper(letter) != 0)) words.emplace_back();
    if (std::isalnum(letter) != 0) words.back() += static_cast<char>(std::tolower(letter));
    before = letter;
  }
  std::erase(words, "");
  return words;
}

std::optional<std::array<Angle, 2>> angles_in(CsvRow cells, const StopColumns& columns) {
  if (!columns.is_one_cell()) {
    // The letters may have columns of their own.
    const auto is_side = [&](std::size_t column, std::string_view letters) {
      return cell_at(cells, column + 1).size() == 1 && letters.find(cells[column + 1]) != std::string_view::npos;
    };
    const bool has_sides = is_side(columns.lon, "EWew") && is_side(columns.lat, "NSns");
    const auto angle_at = [&](std::size_t column) {
      const std::string_view cell = cell_at(cells, column);
      if (has_sides) return parse_angle(std::string(cell).append(cells[column + 1]));
      // Nearly all are plain, and this is much the quicker.
      const std::optional<double> plain = cell.find('.') != std::string_view::npos ? parse_decimal(cell) : std::nullopt;
      return plain ? Angle{*plain} : parse_angle(cell);
    };
    const std::optional<Angle> lon = angle_at(columns.lon);
    const std::optional<Angle> lat = angle_at(columns.lat);
    return lon && lat ? std::optional(std::array{*lon, *lat}) : std::nullopt;
  }
  auto pair = parse_angle_pair(cell_at(cells, columns.lon));
  // Typed without quotes, the pair runs on beyond the last column.
  if (!pair && columns.lon + 1 == columns.heading_width && cells.size() == columns.heading_width + 1)
    pair = parse_angle_pair(fmt::format("{};{}", cells[columns.lon], cells.back()));
  if (pair && columns.is_latitude_first) std::swap(pair->front(), pair->back());
  return pair;
}

std::string why_no_place(CsvRow cells, const StopColumns& columns) {
  const std::string_view lon = cell_at(cells, columns.lon);
  if (columns.is_one_cell()) return fmt::format("expected two coordinates in degrees, but found {}", quote(lon));
  const bool is_lon_sound = parse_angle(lon).has_value();
  const std::string_view cell = is_lon_sound ? cell_at(cells, columns.lat) : lon;
  const bool is_grouped = cell.find_first_not_of("-0123456789., '") == std::string_view::npos &&
                          std::ranges::count_if(cell, [](char letter) { return letter < '0' && letter != '-'; }) > 1;
  return fmt::format("expected a {} in degrees, but found {}{}", is_lon_sound ? "latitude" : "longitude",
                     cell.empty() ? "nothing" : quote(cell),
                     is_grouped ? "; if a spreadsheet added thousands separators, import the column as text" : "");
}

std::optional<StopColumns> columns_by_heading(CsvRow cells, std::size_t line) {
  // "Long Lane" and "Lat Phrao" can be a stop's name and street.
  if (columns_by_content(cells)) return std::nullopt;
  const auto columns_for = [&](std::string_view names, const std::string& letter) {
    return best_columns(
        cells, [&](std::string_view cell) { return order_in(cell) ? Fit::kNone : fit_of(cell, names, letter); });
  };
  std::vector<std::size_t> lons = columns_for(kLongitudes, "x");
  std::vector<std::size_t> lats = columns_for(kLatitudes, "y");
  if (lons.empty() || lats.empty() || lons == lats) lons = lats = best_columns(cells, fit_for_pair);
  if (lons.empty()) return std::nullopt;
  for (const std::vector<std::size_t>& rivals : {lons, lats}) {
    if (rivals.size() > 1)
      throw CsvReader::error_at(line, fmt::format("both {} and {} could hold the same coordinate; rename one",
                                                  quote(cells[rivals[0]]), quote(cells[rivals[1]])));
  }
  StopColumns columns = {.lon = lons.front(), .lat = lats.front(), .heading_width = cells.size()};
  columns.name = name_column(cells, columns);
  columns.street = street_column(cells);
  if (columns.is_one_cell()) {
    const std::optional<bool> order = order_in(cells[columns.lon]);
    columns.is_latitude_first = order.value_or(true);
    columns.is_order_guessed = !order;
  }
  return columns;
}

std::optional<StopColumns> columns_by_content(CsvRow cells) {
  std::vector<std::size_t> found;
  std::vector<std::size_t> pairs;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (const auto angle = parse_angle(cells[i]); angle && !angle->is_whole) found.push_back(i);
    if (parse_angle_pair(cells[i])) pairs.push_back(i);
  }
  // Web maps, from which such cells are pasted, put the latitude first.
  if (pairs.size() == 1)
    return StopColumns{.lon = pairs[0], .lat = pairs[0], .is_latitude_first = true, .is_order_guessed = true};
  if (found.size() > 2) std::erase_if(found, [&](std::size_t column) { return is_like_label(cells[column]); });
  if (!pairs.empty() || found.size() != 2) return std::nullopt;
  return StopColumns{.lon = found[0], .lat = found[1], .is_order_guessed = true};
}

}  // namespace waymark
