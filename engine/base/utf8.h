#pragma once

#include <string>
#include <string_view>

namespace waymark {

// Replaces each byte that is not part of valid UTF-8 with U+FFFD.
std::string valid_utf8(std::string_view text);

// Valid UTF-8 with a space for each control character, so that it is safe in a terminal, a log or XML.
std::string printable(std::string_view text);

// A user's text, printable, in quotes and cut to a length that suits a message.
std::string quote(std::string_view text);

}  // namespace waymark
