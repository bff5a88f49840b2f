#pragma once

#include <array>

#include "waymark/error.h"
#include "waymark/event.h"

namespace waymark {

// In the order of kMeasures.
inline constexpr std::array kLimitFields = {&Event::Limits::height_m, &Event::Limits::width_m, &Event::Limits::length_m,
                                            &Event::Limits::weight_t, &Event::Limits::axle_load_t};

bool has_limits(const Event& event);

// Throws unless the event is well formed and within the limits, on whatever map.
void check_event(const Event& event);

// Throws kTooBig if there are too many.
void check_event_count(std::size_t count);

// `error`, with the name of the event that it is about.
Error about_event(std::string_view id, const Error& error);

}  // namespace waymark
