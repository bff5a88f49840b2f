#include "preprocess/osm/patch_file.h"
#include "tests/fuzz/targets.h"

namespace waymark::fuzz {

void fuzz_patch(std::string_view bytes) {
  try {
    for (const Correction& correction : read_patch({.path = file_holding(bytes)})) {
      const bool is_whole = correction.kind != Correction::Kind::kRetag && correction.kind != Correction::Kind::kDelete;
      require(std::string_view("nwr").find(correction.key.first) != std::string_view::npos);
      require(!is_whole || correction.key.first != 'w' || correction.members.size() >= 2);
      require(!is_whole || correction.key.first != 'n' || is_on_earth(correction.location.degrees()));
      require_readable(correction.origin);
    }
  } catch (const Error& error) {
    require_error(error, ErrorCode::kBadInput);
  }
}

}  // namespace waymark::fuzz
