#pragma once

#include <map>
#include <string>
#include <vector>

#include "preprocess/osm/osm_file.h"

namespace waymark {

// 'n', 'w' or 'r', and the id.
using ObjectKey = std::pair<char, std::int64_t>;

// Such as "way 4711".
std::string to_string(ObjectKey key);

// What a patch says of one object.
struct Correction {
  enum class Kind {
    kRetag,   // Sets some tags, and removes those whose value is empty.
    kCreate,  // With a negative id, or in the <create> of a change file.
    kReplace,
    kDelete,
    kContext,  // An editor saved it unchanged, beside the objects that were edited.
  };

  struct Member {
    ObjectKey key;
    std::string role;
  };

  ObjectKey key;
  Kind kind = Kind::kRetag;
  std::string origin{};       // Its file and line.
  std::uint32_t version = 0;  // Of the object that its author saw. 0 if unknown.
  std::map<std::string, std::string> tags{};
  std::vector<Member> members{};  // Or a way's nodes.
  Location location{};
};

// In the file's order. Throws kBadInput.
std::vector<Correction> read_patch(const InputFile& file);

}  // namespace waymark
