#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "engine/weighting/vehicle_limits.h"

// The keys and values of limits on a vehicle's size.
namespace waymark {

// Each binds on its own.
inline constexpr auto kLimitKeys = std::to_array<std::pair<std::string_view, Size::Dimension>>({
    {"maxheight", Size::kHeight},
    {"maxheight:physical", Size::kHeight},
    {"maxheight:legal", Size::kHeight},
    {"maxwidth", Size::kWidth},
    {"maxwidth:physical", Size::kWidth},
    {"maxwidth:legal", Size::kWidth},
    {"maxlength", Size::kLength},
    {"maxlength:physical", Size::kLength},
    {"maxweight", Size::kWeight},
    {"maxweight:physical", Size::kWeight},
    {"maxweight:unladen", Size::kWeight},
    {"maxweightrating", Size::kWeight},
    {"maxgcweight", Size::kWeight},
    {"maxgcweightrating", Size::kWeight},
    {"maxunladenweight", Size::kWeight},
    {"maxaxleload", Size::kAxleLoad},
});

// The lowest of a list. Nothing if it neither gives an amount nor says that there is no limit.
std::optional<std::int64_t> parse_limit(Size::Dimension dimension, std::string_view list);

// From "B" to "E".
std::optional<TunnelCode> parse_tunnel_code(std::string_view letter);

}  // namespace waymark
