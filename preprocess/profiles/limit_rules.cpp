#include <algorithm>

#include "preprocess/profiles/access.h"
#include "preprocess/profiles/conditions.h"
#include "preprocess/profiles/lanes.h"
#include "preprocess/profiles/limit_values.h"
#include "preprocess/profiles/rules.h"
#include "preprocess/profiles/tables.h"
#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

class LimitReader {
 public:
  LimitReader(const Profile& profile, const Tags& tags, std::string_view direction)
      : profile_(profile), tags_(tags), direction_(direction) {}

  Limits read(Object object) && {
    for (const auto& [key, dimension] : kLimitKeys) read_limit(key, dimension);
    if (object == Object::kRoad) read_width();
    read_hazmat();
    read_classes_by_weight();
    read_conditional_access();
    if (limits_.through.of[Size::kHeight] == Size::kUnlimited) read_barrier_height();
    return limits_;
  }

 private:
  void lower(std::size_t dimension, std::int64_t through, std::int64_t delivery) {
    limits_.through.of[dimension] = std::min(limits_.through.of[dimension], through);
    limits_.delivery.of[dimension] = std::min(limits_.delivery.of[dimension], std::max(through, delivery));
  }

  // The value of `key[:part][:direction][:suffix]`, with the direction if there is such a tag.
  std::string_view directed(std::string_view key, std::string_view part = "", std::string_view suffix = "") const {
    const std::string_view value = tags_.get(key, part, direction_, suffix);
    return value.empty() ? tags_.get(key, part, suffix) : value;
  }

  // The values of `key[:class][:direction][:suffix]` that the object has, the most specific to the vehicle first.
  // They end with the class whose own limit binds, so that a wider class's exemption does not lift that.
  std::vector<std::string_view> values_of(std::string_view key, Size::Dimension dimension,
                                          std::string_view suffix = "") const {
    std::vector<std::string_view> values;
    const auto add_and_binds = [&](std::string_view name) {
      bool binds = false;
      for (const std::string_view direction : {direction_, std::string_view()}) {
        if (const auto value = tags_.get(key, name, direction, suffix); !value.empty()) values.push_back(value);
        binds |= parse_limit(dimension, tags_.get(key, name, direction)).has_value();
      }
      return binds;
    };
    for (const std::string& name : profile_.classes) {
      if (add_and_binds(name)) return values;
    }
    add_and_binds("");
    return values;
  }

  // One that cannot be read does not hide a less specific one.
  static std::optional<std::int64_t> first_limit(Size::Dimension dimension, std::span<const std::string_view> values) {
    for (const std::string_view value : values) {
      if (const auto limit = parse_limit(dimension, value)) return limit;
    }
    return std::nullopt;
  }

  // That of the roomiest lane that the vehicle may use.
  std::int64_t limit_of_lanes(std::string_view key, Size::Dimension dimension) const {
    const std::string_view text = directed(key, "lanes");
    if (text.empty()) return Size::kUnlimited;
    const std::vector<std::string_view> lanes = split_lanes(text);
    const std::vector<bool> closed = closed_lanes(profile_, tags_, direction_, lanes.size());
    std::int64_t roomiest = 0;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      if (!closed[i]) roomiest = std::max(roomiest, parse_limit(dimension, lanes[i]).value_or(Size::kUnlimited));
    }
    return roomiest;
  }

  void read_limit(std::string_view key, Size::Dimension dimension) {
    if (std::ranges::none_of(tags_, [&](const Tag& tag) { return tag.key.starts_with(key); })) return;
    std::int64_t through = std::min(first_limit(dimension, values_of(key, dimension)).value_or(Size::kUnlimited),
                                    limit_of_lanes(key, dimension));
    for (const std::string& lighter : profile_.lighter_classes)
      through = std::min(through, parse_limit(dimension, directed(key, lighter)).value_or(through));
    const std::vector<std::string_view> conditionals = values_of(key, dimension, "conditional");
    for (const std::string_view clauses : conditionals)
      through = std::min(through, parse_limit(dimension, value_for(profile_, clauses)).value_or(through));
    std::int64_t delivery = through;
    for (const std::string_view suffix : {"destination", "delivery"})
      delivery = std::max(delivery, first_limit(dimension, values_of(key, dimension, suffix)).value_or(0));
    for (const std::string_view clauses : conditionals) {
      for (const auto& [value, condition] : parse_clauses(clauses)) {
        if (names_deliveries(condition)) delivery = std::max(delivery, parse_limit(dimension, value).value_or(0));
      }
    }
    lower(dimension, through, delivery);
  }

  // Mappers often guess a width, or give that of one lane. So a sign overrules it, and deliveries get some slack.
  void read_width() {
    const std::string_view text = tags_["width"].empty() ? tags_["est_width"] : tags_["width"];
    if (text.empty() || limits_.through.of[Size::kWidth] != Size::kUnlimited) return;
    const WidthRules& rules = profile_.width;
    const std::int64_t width = parse_limit(Size::kWidth, text).value_or(Size::kUnlimited);
    const bool has_several_lanes = !tags_["lanes"].empty() && tags_["lanes"] != "1";
    if (width > Size::units(rules.up_to) || has_several_lanes) return;
    lower(Size::kWidth, width, std::max(width + Size::units(rules.slack), Size::units(rules.least)));
  }

  // `access:N3=no` is a limit by another name. A ban on the lightest class yields to a tag for the vehicle's own.
  void read_classes_by_weight() {
    const bool is_admitted = std::ranges::any_of(profile_.classes, [&](const std::string& own) {
      return !covers_lighter_classes(own) && parse_access(profile_, directed(own)) == Access::kOpen;
    });
    for (const auto& [name, tonnes] : profile_.classes_by_weight) {
      if (tonnes == 0 && is_admitted) continue;
      Access access = std::min(access_by(directed("access", name)), access_by(directed(name)));
      for (const std::string& own : profile_.classes) access = std::min(access, access_by(directed(own, name)));
      if (access != Access::kOpen)
        lower(Size::kWeight, Size::units(tonnes), access == Access::kClosed ? 0 : Size::kUnlimited);
    }
  }

  Access access_by(std::string_view value) const { return parse_access(profile_, value).value_or(Access::kOpen); }

  void read_barrier_height() {
    for (const std::string_view kind : split_words(tags_["barrier"])) {
      if (const auto height = look_up(profile_.barrier_heights, kind)) lower(Size::kHeight, Size::units(*height), 0);
    }
  }

  // `part` is a class, a kind of goods, or empty.
  Access hazmat_access(std::string_view part) const {
    const std::string_view clauses = directed("hazmat", part, "conditional");
    const Access access = std::min(access_by(directed("hazmat", part)), access_by(value_for(profile_, clauses)));
    return admits_deliveries(profile_, clauses) ? std::max(access, Access::kDestination) : access;
  }

  // Requests tell hazardous goods apart by their tunnel code alone, so a ban on any other kind binds them all.
  void read_hazmat() {
    if (std::ranges::none_of(tags_, [](const Tag& tag) { return tag.key.starts_with("hazmat"); })) return;
    const auto obey = [&](Access access, std::string_view category = "") {
      const std::optional<TunnelCode> barred = parse_tunnel_code(category);
      const std::int64_t admitted = barred ? Size::hazard(*barred) - 1 : 0;
      if (access != Access::kOpen) lower(Size::kHazmat, admitted, access == Access::kClosed ? 0 : Size::kUnlimited);
    };
    const auto own = std::ranges::find_if(profile_.classes,
                                          [&](const std::string& each) { return !directed("hazmat", each).empty(); });
    obey(hazmat_access(own != profile_.classes.end() ? *own : std::string_view()));
    for (const std::string& lighter : profile_.lighter_classes) obey(hazmat_access(lighter));
    for (const std::string_view kind : {"water", "explosive", "A", "B", "C", "D", "E"}) obey(hazmat_access(kind), kind);
    Access best_lane = Access::kClosed;
    for (const std::string_view lane : split_lanes(directed("hazmat", "lanes")))
      best_lane = std::max(best_lane, access_by(lane));
    obey(best_lane);
    for (const std::string_view category : {directed("hazmat", "adr_tunnel_cat"), directed("hazmat", "tunnel_cat")}) {
      if (!category.empty() && category != "A") obey(Access::kClosed, category);
    }
  }

  // `hgv:conditional=no @ (weight>7.5)` is a limit by another name.
  void read_conditional_access() {
    for (const std::string& lighter : profile_.lighter_classes) read_bans_by_size(lighter);
    for (const std::string& name : profile_.classes) {
      read_bans_by_size(name);
      // It overrules the less specific keys.
      if (parse_access(profile_, access_tag(tags_, name, direction_)) ||
          parse_access(profile_, access_tag(tags_, name, "")))
        return;
    }
    read_bans_by_size("access");
  }

  void read_bans_by_size(const std::string& key) {
    for (const std::string_view clauses :
         {access_tag(tags_, key, "", "conditional"), access_tag(tags_, key, direction_, "conditional")}) {
      for (const auto& [value, condition] : parse_clauses(clauses)) {
        const std::optional<Size> spared = largest_spared_by(condition, profile_.traits);
        const Access access = parse_access(profile_, value).value_or(Access::kOpen);
        if (!spared || access == Access::kOpen) continue;
        const bool may_deliver = access != Access::kClosed || admits_deliveries(profile_, clauses);
        for (std::size_t i = 0; i < Size::kDimensions; ++i) lower(i, spared->of[i], may_deliver ? Size::kUnlimited : 0);
      }
    }
  }

  const Profile& profile_;
  const Tags& tags_;
  std::string_view direction_;
  Limits limits_;
};

}  // namespace

std::optional<Limits> tagged_limits(const Profile& profile, const Tags& tags, std::string_view direction,
                                    Object object) {
  const auto may_limit = [&](const Tag& tag) {
    return (tag.key.starts_with("max") && !tag.key.starts_with("maxspeed")) || tag.key.starts_with("hazmat") ||
           tag.key.ends_with(":conditional") || tag.key == "barrier" ||
           profile.classes_by_weight.contains(tag.key.substr(tag.key.rfind(':') + 1)) ||
           tag.key.starts_with("access:") || (tag.key.ends_with("width") && profile.width.up_to > 0);
  };
  if (std::ranges::none_of(tags, may_limit)) return std::nullopt;
  const Limits limits = LimitReader(profile, tags, direction).read(object);
  return limits != Limits() ? std::optional(limits) : std::nullopt;
}

}  // namespace waymark
