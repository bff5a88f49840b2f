#include "preprocess/osm/xml_reader.h"

#include <expat.h>
#include <fmt/format.h>

#include <exception>
#include <memory>

namespace waymark {
namespace {

struct XmlReading {
  const XmlHandlers& handlers;
  XML_Parser parser;
  std::exception_ptr fault{};
};

// An exception must not pass through Expat.
template <class Call>
void call_handler(void* data, const Call& call) {
  XmlReading& reading = *static_cast<XmlReading*>(data);
  try {
    if (!reading.fault) call(reading);
  } catch (...) {
    reading.fault = std::current_exception();
  }
}

}  // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const {
  for (const char** each = attributes; *each != nullptr; each += 2) {
    if (*each == attribute) return each[1];
  }
  return {};
}

void read_xml(const InputFile& file, const XmlHandlers& handlers) {
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(nullptr), XML_ParserFree);
  XmlReading state = {handlers, parser.get()};
  XML_SetUserData(parser.get(), &state);
  XML_SetStartElementHandler(parser.get(), [](void* data, const char* name, const char** attributes) {
    call_handler(data, [&](const XmlReading& reading) {
      reading.handlers.on_start({name, attributes, XML_GetCurrentLineNumber(reading.parser)});
    });
  });
  XML_SetEndElementHandler(parser.get(), [](void* data, const char* name) {
    call_handler(data, [&](const XmlReading& reading) { reading.handlers.on_end(name); });
  });
  XML_SetCharacterDataHandler(parser.get(), [](void* data, const char* text, int length) {
    call_handler(data, [&](const XmlReading& reading) {
      reading.handlers.on_text({text, static_cast<std::size_t>(length)});
    });
  });

  const auto parse = [&](std::string_view piece) {
    const bool parsed =
        XML_Parse(parser.get(), piece.data(), static_cast<int>(piece.size()), piece.empty() ? 1 : 0) == XML_STATUS_OK;
    if (state.fault) std::rethrow_exception(state.fault);
    if (parsed) return true;
    throw file.error(fmt::format("{} XML at line {}: {}", piece.empty() ? "truncated" : "malformed",
                                 XML_GetCurrentLineNumber(parser.get()),
                                 XML_ErrorString(XML_GetErrorCode(parser.get()))));
  };
  file.read(parse);
  parse({});
}

}  // namespace waymark
