#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

namespace waymark {

struct Tag {
  std::string_view key;
  std::string_view value;
};

// An OSM object's tags. Each look-up is empty if there is no such tag.
class Tags : public std::vector<Tag> {
 public:
  using vector::vector;

  std::string_view operator[](std::string_view key) const {
    for (const Tag& tag : *this) {
      if (tag.key.size() == key.size() && begins_with(tag.key, key)) return tag.value;
    }
    return {};
  }

  // The value of `stem:part:part`, without the parts that are empty.
  template <class... Parts>
  std::string_view get(std::string_view stem, const Parts&... parts) const {
    for (const Tag& tag : *this) {
      if (begins_with(tag.key, stem) && consists_of(tag.key.substr(stem.size()), {parts...})) return tag.value;
    }
    return {};
  }

  // `key:direction` if there is one, else `key`.
  std::string_view directed(std::string_view key, std::string_view direction) const {
    const std::string_view value = get(key, direction);
    return value.empty() ? (*this)[key] : value;
  }

 private:
  // Most keys differ in the first letter, which saves a call of memcmp.
  static bool begins_with(std::string_view key, std::string_view stem) {
    return key.size() >= stem.size() && (stem.empty() || key.front() == stem.front()) && key.starts_with(stem);
  }

  static bool consists_of(std::string_view rest, std::initializer_list<std::string_view> parts) {
    for (const std::string_view part : parts) {
      if (part.empty()) continue;
      if (!rest.starts_with(':') || !rest.substr(1).starts_with(part)) return false;
      rest.remove_prefix(1 + part.size());
    }
    return rest.empty();
  }
};

}  // namespace waymark
