#include "preprocess/osm/xml_survey.h"

#include <expat.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace waymark {
namespace {

struct Findings {
  XmlSurvey survey;
  std::string root;
  std::string remark;
  bool in_remark = false;
};

const char* attribute(const char** attributes, std::string_view name) {
  for (; *attributes != nullptr; attributes += 2) {
    if (*attributes == name) return attributes[1];
  }
  return "";
}

void on_start(void* data, const char* tag, const char** attributes) {
  Findings& findings = *static_cast<Findings*>(data);
  const std::string_view name = tag;
  findings.in_remark = name == "remark";
  if (findings.root.empty()) {
    findings.root = name;
    findings.survey.timestamp = attribute(attributes, "timestamp");
  } else if (name == "meta") {
    findings.survey.timestamp = attribute(attributes, "osm_base");
  } else if (name == "node" || name == "way" || name == "relation") {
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

}  // namespace

XmlSurvey survey_xml(const InputFile& file) {
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(nullptr), XML_ParserFree);
  Findings findings;
  XML_SetUserData(parser.get(), &findings);
  XML_SetStartElementHandler(parser.get(), on_start);
  XML_SetCharacterDataHandler(parser.get(), on_text);

  const auto parse = [&](std::string_view piece) {
    const bool parsed =
        XML_Parse(parser.get(), piece.data(), static_cast<int>(piece.size()), piece.empty() ? 1 : 0) == XML_STATUS_OK;
    if (findings.root == "osmChange") throw file.error("is a change file, not a map; apply it to a map first");
    if (!findings.root.empty() && findings.root != "osm") {
      throw file.error(fmt::format("not an OSM file: its root element is <{}>", findings.root));
    }
    if (parsed) return true;
    throw file.error(fmt::format("{} XML at line {}: {}", piece.empty() ? "truncated" : "malformed",
                                 XML_GetCurrentLineNumber(parser.get()),
                                 XML_ErrorString(XML_GetErrorCode(parser.get()))));
  };
  file.read(parse);
  parse({});

  if (findings.remark.find("error") != std::string::npos) {
    std::erase_if(findings.remark, [](char letter) { return letter == '\n' || letter == '\r'; });
    throw file.error(fmt::format("is incomplete; Overpass says:{}", findings.remark));
  }
  return findings.survey;
}

}  // namespace waymark
