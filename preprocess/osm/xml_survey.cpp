#include "preprocess/osm/xml_survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <vector>

#include "preprocess/osm/xml_reader.h"

namespace waymark {
namespace {

struct Findings {
  XmlSurvey survey;
  bool has_root = false;
  std::string remark;
  bool in_remark = false;
  std::string last_started;  // Empty once an element has ended.
};

// libosmium refuses fractions of a second, and offsets.
bool is_plain_timestamp(std::string_view time) { return time.empty() || (time.size() == 20 && time.ends_with('Z')); }

// Overpass adds these for `out center` and `out geom`, and libosmium refuses them.
bool is_extra(std::string_view name, std::string_view parent) { return name == "center" || parent == "member"; }

void survey_element(const InputFile& file, const XmlElement& element, Findings& findings) {
  const std::string_view name = element.name;
  findings.in_remark = name == "remark";
  if (is_extra(name, findings.last_started)) findings.survey.is_plain = false;
  findings.last_started = name;
  if (!std::exchange(findings.has_root, true)) {
    if (name == "osmChange") throw file.error("is a change file, not a map; give it as a --patch");
    if (name != "osm") throw file.error(fmt::format("not an OSM file: its root element is <{}>", name));
    findings.survey.timestamp = element["timestamp"];
  } else if (name == "meta") {
    findings.survey.timestamp = element["osm_base"];
  } else if (name == "node" || name == "way" || name == "relation") {
    if (!is_plain_timestamp(element["timestamp"])) findings.survey.is_plain = false;
    if (element["action"] == "delete" || element["visible"] == "false")
      findings.survey.deleted.emplace(name.front(), std::strtoll(std::string(element["id"]).c_str(), nullptr, 10));
  }
}

struct PlainCopy {
  std::string text;
  std::vector<std::string> open = {""};  // The elements that have been copied, and have not ended yet.
  std::size_t extras = 0;                // Those within them that are left out.
};

void copy_start(std::string_view tag, const char** attributes, PlainCopy& copy) {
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

void copy_end(std::string_view tag, PlainCopy& copy) {
  if (copy.extras > 0) {
    --copy.extras;
    return;
  }
  copy.text.append("</").append(tag).append(">");
  copy.open.pop_back();
}

}  // namespace

std::string plain_xml(const InputFile& file) {
  PlainCopy copy;
  const auto on_start = [&](const XmlElement& element) {
    copy_start(element.name, element.attributes, copy);
    // libosmium hands it to Expat in one piece.
    if (copy.text.size() >= INT_MAX - UINT16_MAX)
      throw file.error("is too large to read unless it is plain OSM XML 0.6");
  };
  read_xml(file, {on_start, [&](std::string_view name) { copy_end(name, copy); }});
  return std::move(copy.text);
}

XmlSurvey survey_xml(const InputFile& file) {
  Findings findings;
  const auto on_text = [&](std::string_view text) {
    constexpr std::size_t kLongestRemark = 200;
    if (findings.in_remark && findings.remark.size() < kLongestRemark) findings.remark.append(text);
  };
  read_xml(file, {[&](const XmlElement& element) { survey_element(file, element, findings); },
                  [&](std::string_view /*name*/) { findings.last_started.clear(); }, on_text});
  if (findings.remark.find("error") != std::string::npos) {
    std::erase_if(findings.remark, [](char letter) { return letter == '\n' || letter == '\r'; });
    throw file.error(fmt::format("is incomplete; Overpass says:{}", findings.remark));
  }
  return findings.survey;
}

}  // namespace waymark
