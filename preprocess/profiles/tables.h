#pragma once

#include <optional>
#include <string_view>

#include "preprocess/profiles/profile.h"
#include "preprocess/profiles/tags.h"

// Looks tags up in a profile's tables. A value that a table lacks is read as a list, of which every word counts.
namespace waymark {

bool is_among(const Tag& tag, const TagSet& wanted);

bool has_any(const Tags& tags, const TagSet& wanted);

// Takes the word as it is.
std::optional<double> look_up(const NumberByWord& numbers, std::string_view word);

// The lowest and the highest of `bound` and the numbers that the tags have.
double lowest_of(double bound, const Tags& tags, const NumberByTag& numbers);
double highest_of(double bound, const Tags& tags, const NumberByTag& numbers);

}  // namespace waymark
