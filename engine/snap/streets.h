#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/graph/shapes.h"
#include "engine/snap/snap_rules.h"

// The roads that addresses lie on.
namespace waymark {

// Whether one can stop there: it is no ferry, motorway, slip road or tunnel. Paths are streets to those who use them.
bool is_street(const Network& network, SegmentId segment, const SnapRules& rules);

// For searching: its letters and digits, in lower case and without accents.
std::u32string bare_letters(std::string_view text);

// A street's name or number as a person writes it. Case, spaces and punctuation do not count, nor does a house number
// at either end. A dot at the end of the name stands for any letters.
class StreetName {
 public:
  explicit StreetName(std::string_view text);

  bool fits(const Label& label) const;

 private:
  struct Spelling {
    std::u32string letters;
    bool is_cut_short;
  };

  void add_spelling(std::string_view text);
  bool fits(std::string_view name) const;

  std::vector<Spelling> spellings_;
};

}  // namespace waymark
