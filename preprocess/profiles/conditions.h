#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "preprocess/profiles/profile.h"

// The values of `*:conditional` tags, as far as they do not depend on the time.
namespace waymark {

struct Clause {
  std::string value;
  std::string condition;
};

// "none @ destination; 12 @ (delivery)", in lower case and without the brackets.
std::vector<Clause> parse_clauses(std::string_view text);

// With semicolons for "and" and "or".
std::string as_list(std::string_view condition);

// "delivery", or a list of kinds of user with that or "destination" in it.
bool names_deliveries(std::string_view condition);

// For a condition such as "weight>7.5" or "weight>7.5 or length>10": the largest vehicle that does not meet it.
// Sizes joined by "and" count as if by "or", which errs on the legal side. One of `traits`, such as "trailer", is met
// by a vehicle of any weight. Nothing if it depends on anything else.
std::optional<Size> largest_spared_by(std::string_view condition, const Words& traits);

// The value of the last clause whose condition the profile's own vehicle meets. Empty if there is none.
std::string value_for(const Profile& profile, std::string_view clauses);

}  // namespace waymark
