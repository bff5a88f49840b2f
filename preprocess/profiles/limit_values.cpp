#include "preprocess/profiles/limit_values.h"

#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

// What `maxheight=below_default` stands for: too low for a full-size truck, by an unknown amount.
constexpr double kBelowDefaultM = 3.5;

}  // namespace

std::optional<std::int64_t> parse_limit(Size::Dimension dimension, std::string_view list) {
  std::optional<std::int64_t> lowest;
  for (const std::string_view part : split_list(list)) {
    std::optional<std::int64_t> amount = parse_measure(dimension, part);
    if (part == "none" || part == "no" || part == "default") amount = Size::kUnlimited;
    if (part == "below_default" && dimension == Size::kHeight) amount = Size::units(kBelowDefaultM);
    if (amount) lowest = std::min(lowest.value_or(*amount), *amount);
  }
  return lowest;
}

std::optional<TunnelCode> parse_tunnel_code(std::string_view letter) {
  if (letter.size() != 1 || letter[0] < 'B' || letter[0] > 'E') return std::nullopt;
  return static_cast<TunnelCode>(letter[0] - 'B');
}

}  // namespace waymark
