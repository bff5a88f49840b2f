#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace waymark {

// What a person saved, as UTF-8 without a byte order mark. Nothing if it is no text.
// The mark tells the encoding, or else `encoding` does. Without both, it is UTF-8, UTF-16 or Windows-1252.
// A byte that does not belong leaves the rest as it is: see `is_garbled`. Throws as `check_encoding` does.
std::optional<std::string> decode_text(std::string_view bytes, std::string_view encoding = {});

// Whether a part of decoded text holds the trace of a byte that is no character in its encoding.
bool is_garbled(std::string_view text);

bool is_encoding(std::string_view name);
// Throws kInvalidOptions unless `name` is empty or names an encoding.
void check_encoding(std::string_view name);

}  // namespace waymark
