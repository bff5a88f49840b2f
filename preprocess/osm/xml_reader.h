#pragma once

#include <functional>
#include <string_view>

#include "preprocess/osm/input_file.h"

namespace waymark {

// The start of an element. It lives as long as the callback that receives it.
struct XmlElement {
  std::string_view name;
  const char** attributes;  // Names and values in turn, up to a null.
  std::size_t line;

  // Empty if it has none.
  std::string_view operator[](std::string_view attribute) const;
};

struct XmlHandlers {
  std::function<void(const XmlElement&)> on_start;
  std::function<void(std::string_view name)> on_end;
  std::function<void(std::string_view text)> on_text = [](std::string_view /*text*/) {};
};

// Throws kBadInput unless the file is well-formed, and whatever a handler throws.
void read_xml(const InputFile& file, const XmlHandlers& handlers);

}  // namespace waymark
