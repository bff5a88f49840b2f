#pragma once

#include "engine/runtime/dataset.h"
#include "engine/services/map_queries.h"

// What a map shows of a dataset, beside its tiles. map_queries.h has the contracts.
namespace waymark {

Box find_extent(const ProfileData& profile);

std::size_t count_closed_ways(const ProfileData& profile, const Feed& feed);

std::vector<FoundStreet> streets_named(const ProfileData& profile, std::string_view text, Coordinate near);

std::vector<RestrictedPlace> find_restrictions(const ResolvedVehicle& vehicle, const Box& box,
                                               const std::optional<Time>& time, std::size_t most);

std::vector<EventStatus> find_events(const Dataset& dataset, const Box& box, const std::optional<Time>& time);

}  // namespace waymark
