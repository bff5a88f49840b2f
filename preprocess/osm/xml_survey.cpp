#include "preprocess/osm/xml_survey.h"

#include <expat.h>
#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <memory>
#include <vector>

namespace waymark {
namespace {

struct Findings {
  XmlSurvey survey;
  std::string root;
  std::string remark;
  bool in_remark = false;
  std::string last_started;  // Empty once an element has ended.
};

const char* attribute(const char** attributes, std::string_view name) {
  for (; *attributes != nullptr; attributes += 2) {
    if (*attributes == name) return attributes[1];
  }
  return "";
}

// libosmium refuses fractions of a second, and offsets.
bool is_plain_timestamp(std::string_view time) { return time.empty() || (time.size() == 20 && time.ends_with('Z')); }

// Overpass adds these for `out center` and `out geom`, and libosmium refuses them.
bool is_extra(std::string_view name, std::string_view parent) { return name == "center" || parent == "member"; }

void on_start(void* data, const char* tag, const char** attributes) {
  Findings& findings = *static_cast<Findings*>(data);
  const std::string_view name = tag;
  findings.in_remark = name == "remark";
  if (is_extra(name, findings.last_started)) findings.survey.is_plain = false;
  findings.last_started = name;
  if (findings.root.empty()) {
    findings.root = name;
    findings.survey.timestamp = attribute(attributes, "timestamp");
  } else if (name == "meta") {
    findings.survey.timestamp = attribute(attributes, "osm_base");
  } else if (name == "node" || name == "way" || name == "relation") {
    if (!is_plain_timestamp(attribute(attributes, "timestamp"))) findings.survey.is_plain = false;
    if (attribute(attributes, "action") == std::string_view("delete") ||
        attribute(attributes, "visible") == std::string_view("false")) {
      findings.survey.deleted.emplace(name.front(), std::strtoll(attribute(attributes, "id"), nullptr, 10));
    }
  }
}

void on_text(void* data, const char* text, int length) {
  constexpr std::size_t kLongestRemark = 200;
  Findings& findings = *static_cast<Findings*>(data);
  if (findings.in_remark && findings.remark.size() < kLongestRemark)
    findings.remark.append(text, static_cast<std::size_t>(length));
}

void on_end(void* data, const char* /*tag*/) { static_cast<Findings*>(data)->last_started.clear(); }

struct PlainCopy {
  std::string text;
  std::vector<std::string> open = {""};  // The elements that have been copied, and have not ended yet.
  std::size_t extras = 0;                // Those within them that are left out.
};

void copy_start(void* data, const char* tag, const char** attributes) {
  PlainCopy& copy = *static_cast<PlainCopy*>(data);
  if (copy.extras > 0 || is_extra(tag, copy.open.back())) {
    ++copy.extras;
    return;
  }
  copy.text.append("<").append(copy.open.emplace_back(tag));
  for (; *attributes != nullptr; attributes += 2) {
    if (*attributes == std::string_view("timestamp")) continue;
    copy.text.append(" ").append(*attributes).append("='");
    for (const char letter : std::string_view(attributes[1])) {
      if (std::string_view("&<'\t\n\r").find(letter) == std::string_view::npos) {
        copy.text += letter;
      } else {
        copy.text += fmt::format("&#{};", int{letter});
      }
    }
    copy.text += '\'';
  }
  copy.text += '>';
}

void copy_end(void* data, const char* tag) {
  PlainCopy& copy = *static_cast<PlainCopy*>(data);
  if (copy.extras > 0) {
    --copy.extras;
    return;
  }
  copy.text.append("</").append(tag).append(">");
  copy.open.pop_back();
}

struct XmlHandlers {
  void* data;
  XML_StartElementHandler on_start;
  XML_EndElementHandler on_end;
  XML_CharacterDataHandler on_text;
};

// `check` is called after each piece, and may throw a better error than the parser's.
template <class Check>
void parse_xml(const InputFile& file, const XmlHandlers& handlers, const Check& check) {
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(nullptr), XML_ParserFree);
  XML_SetUserData(parser.get(), handlers.data);
  XML_SetElementHandler(parser.get(), handlers.on_start, handlers.on_end);
  XML_SetCharacterDataHandler(parser.get(), handlers.on_text);

  const auto parse = [&](std::string_view piece) {
    const bool parsed =
        XML_Parse(parser.get(), piece.data(), static_cast<int>(piece.size()), piece.empty() ? 1 : 0) == XML_STATUS_OK;
    check();
    if (parsed) return true;
    throw file.error(fmt::format("{} XML at line {}: {}", piece.empty() ? "truncated" : "malformed",
                                 XML_GetCurrentLineNumber(parser.get()),
                                 XML_ErrorString(XML_GetErrorCode(parser.get()))));
  };
  file.read(parse);
  parse({});
}

}  // namespace

std::string plain_xml(const InputFile& file) {
  PlainCopy copy;
  parse_xml(file, {&copy, copy_start, copy_end, nullptr}, [&] {
    // libosmium hands it to Expat in one piece.
    if (copy.text.size() >= INT_MAX) throw file.error("is too large to read unless it is plain OSM XML 0.6");
  });
  return std::move(copy.text);
}

XmlSurvey survey_xml(const InputFile& file) {
  Findings findings;
  parse_xml(file, {&findings, on_start, on_end, on_text}, [&] {
    if (findings.root == "osmChange") throw file.error("is a change file, not a map; apply it to a map first");
    if (!findings.root.empty() && findings.root != "osm")
      throw file.error(fmt::format("not an OSM file: its root element is <{}>", findings.root));
  });
  if (findings.remark.find("error") != std::string::npos) {
    std::erase_if(findings.remark, [](char letter) { return letter == '\n' || letter == '\r'; });
    throw file.error(fmt::format("is incomplete; Overpass says:{}", findings.remark));
  }
  return findings.survey;
}

}  // namespace waymark
