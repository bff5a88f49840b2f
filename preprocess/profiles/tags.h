#pragma once

#include <string_view>
#include <vector>

namespace waymark {

struct Tag {
  std::string_view key;
  std::string_view value;
};

// An OSM object's tags.
class Tags : public std::vector<Tag> {
 public:
  using vector::vector;

  // Empty if there is no such tag.
  std::string_view operator[](std::string_view key) const {
    for (const Tag& tag : *this) {
      if (tag.key == key) return tag.value;
    }
    return {};
  }

  // The value of `key:suffix`.
  std::string_view get(std::string_view key, std::string_view suffix) const {
    for (const Tag& tag : *this) {
      if (tag.key.size() == key.size() + 1 + suffix.size() && tag.key[key.size()] == ':' && tag.key.starts_with(key) &&
          tag.key.ends_with(suffix)) {
        return tag.value;
      }
    }
    return {};
  }

  // `key:direction` if there is one, else `key`.
  std::string_view directed(std::string_view key, std::string_view direction) const {
    const std::string_view value = direction.empty() ? "" : get(key, direction);
    return value.empty() ? (*this)[key] : value;
  }
};

}  // namespace waymark
