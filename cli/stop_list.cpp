#include "cli/stop_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "engine/base/csv.h"
#include "engine/base/text_file.h"
#include "engine/base/utf8.h"

namespace waymark::cli {
namespace {

constexpr std::size_t kLargestListMib = 64;
constexpr std::size_t kNoColumn = SIZE_MAX;

using Headings = std::initializer_list<std::string_view>;

// "8.61", "8,61°", "8.61 W".
std::optional<double> parse_degrees(std::string_view cell, std::string_view hemispheres) {
  const std::size_t side = cell.empty() ? std::string_view::npos : hemispheres.find(cell.back());
  if (side != std::string_view::npos) cell.remove_suffix(1);
  for (const std::string_view sign : {" ", "°", " "}) {
    if (cell.ends_with(sign)) cell.remove_suffix(sign.size());
  }
  const std::optional<double> degrees = parse_decimal(cell);
  if (!degrees || side == std::string_view::npos) return degrees;
  return *degrees < 0 ? std::nullopt : std::optional(side == 0 ? *degrees : -*degrees);
}

class StopListReader {
 public:
  explicit StopListReader(std::string_view bytes) : csv_(bytes) {}

  // Nothing if no row names the two columns.
  std::optional<std::vector<ListedStop>> read_below_heading() {
    while (csv_.next_row()) {
      if (!read_heading()) continue;
      const std::vector<std::string_view> heading = csv_.cells();
      std::vector<ListedStop> stops;
      while (csv_.next_row()) {
        if (csv_.cells().size() > heading.size() && std::max(lon_, lat_) + 1 < csv_.cells().size() && !has_fractions())
          throw csv_.error("it has more cells than the heading; is a comma in a name or a number without quotes?");
        if (csv_.cells() != heading) add_stop(stops);
      }
      return stops;
    }
    return std::nullopt;
  }

  // Each row has two numbers, longitude first, and perhaps a name.
  std::vector<ListedStop> read_without_heading() {
    std::vector<ListedStop> stops;
    while (csv_.next_row()) {
      std::vector<std::size_t> numbers;
      name_ = kNoColumn;
      for (std::size_t i = 0; i < csv_.cells().size(); ++i) {
        if (parse_decimal(csv_.cell(i))) {
          numbers.push_back(i);
        } else if (name_ == kNoColumn && !csv_.cell(i).empty()) {
          name_ = i;
        }
      }
      if (stops.empty() && csv_.cells().size() == 1 && numbers.empty()) continue;  // A title.
      if (numbers.size() != 2)
        throw csv_.error("cannot tell where the coordinates are; head their columns lon and lat");
      lon_ = numbers[0];
      lat_ = numbers[1];
      add_stop(stops);
    }
    return stops;
  }

 private:
  // A stray comma shifts the cells, and leaves whole numbers or text where the coordinates should be.
  bool has_fractions() const {
    return csv_.cell(lon_).find_first_of(".,") != std::string_view::npos &&
           csv_.cell(lat_).find_first_of(".,") != std::string_view::npos;
  }

  // The column of the first group that has one. Two of one group are ambiguous.
  std::size_t find_column(std::initializer_list<Headings> groups, bool must_be_unique) const {
    for (const Headings& names : groups) {
      std::size_t found = kNoColumn;
      for (std::size_t i = 0; i < csv_.cells().size(); ++i) {
        std::string heading = plain_heading(csv_.cell(i).substr(0, csv_.cell(i).find_first_of("([")));
        for (const std::string_view filler : {"gps", "geo", "stop", "wgs84", "coordinate", "coord", "degrees", "deg"}) {
          if (const std::size_t at = heading.find(filler); at != std::string::npos && heading != filler)
            heading.erase(at, filler.size());
        }
        if (std::ranges::count(names, heading) == 0) continue;
        if (found != kNoColumn && must_be_unique)
          throw csv_.error(fmt::format("both {} and {} could hold the same coordinate; rename one",
                                       quote(csv_.cell(found)), quote(csv_.cell(i))));
        found = std::min(found, i);
      }
      if (found != kNoColumn) return found;
    }
    return kNoColumn;
  }

  bool read_heading() {
    // Letters beyond ASCII have been dropped from these.
    lon_ = find_column(
        {{"lon", "lng", "long", "longitude", "longitud", "longitudine", "lngengrad", "laengengrad"}, {"x"}}, true);
    lat_ = find_column({{"lat", "latitude", "latitud", "latitudine", "breitengrad"}, {"y"}}, true);
    if (lon_ == kNoColumn || lat_ == kNoColumn) return false;
    name_ = find_column({{"name"}, {"stop", "label", "customer", "title"}, {"id"}}, false);
    for (std::size_t i = 0; i < csv_.cells().size() && name_ == kNoColumn; ++i) {
      if (i != lon_ && i != lat_ && !csv_.cell(i).empty()) name_ = i;
    }
    return true;
  }

  double degrees(std::size_t column, std::string_view what, std::string_view hemispheres) const {
    if (const auto value = parse_degrees(csv_.cell(column), hemispheres)) return *value;
    throw csv_.error(fmt::format("expected a {} in decimal degrees, but found {}", what,
                                 csv_.cell(column).empty() ? "nothing" : quote(csv_.cell(column))));
  }

  void add_stop(std::vector<ListedStop>& stops) const {
    stops.push_back({csv_.cell(name_).empty() ? std::to_string(stops.size() + 1) : std::string(csv_.cell(name_)),
                     {degrees(lon_, "longitude", "EW"), degrees(lat_, "latitude", "NS")},
                     csv_.line()});
  }

  CsvReader csv_;
  std::size_t lon_ = kNoColumn;
  std::size_t lat_ = kNoColumn;
  std::size_t name_ = kNoColumn;
};

}  // namespace

std::vector<ListedStop> read_stop_list(const std::filesystem::path& file) {
  const std::string bytes = read_file(file, kLargestListMib);
  try {
    std::optional<std::vector<ListedStop>> stops = StopListReader(bytes).read_below_heading();
    if (!stops) stops = StopListReader(bytes).read_without_heading();
    if (stops->size() < 2) throw Error(ErrorCode::kBadInput, "a table needs at least two stops");
    return std::move(*stops);
  } catch (const Error& error) {
    throw Error(ErrorCode::kBadInput, fmt::format("{}: {}", file.string(), error.what()));
  }
}

}  // namespace waymark::cli
