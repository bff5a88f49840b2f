#include "http/protocol/option_manual.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "http/protocol/options.h"

// The table of options in words.
namespace waymark::http {
namespace {

constexpr std::string_view kPreamble = R"(# Options

<!-- Written by `waymark options > docs/options.md`, from the table in http/protocol. -->

An option has one name everywhere: `?axle_load=9` in a URL, `"axle_load": 9` in a POST, `--axle-load 9` on the command line,
`axle_load = 9` in a preset and `axle_load=9` in Python. JSON and Python write lists as lists, with `null` or `None` for an empty slot.
An option without a value counts as absent. The defaults are those of the [HTTP API](http-api.md). [Python](python.md)
has a few others, and the commands that read [lists of stops](files.md#stop-lists) take one `--radius` and snap as `stop`.
)";

// "a", "a or b", "a, b or c".
std::string listed(std::span<const std::string> words, std::string_view conjunction) {
  if (words.size() == 1) return words.front();
  return fmt::format("{} {} {}", fmt::join(words.first(words.size() - 1), ", "), conjunction, words.back());
}

std::string range_text(const Range& range) {
  if (range.least && range.most) return fmt::format(" from {} to {}", *range.least, *range.most);
  if (range.least) return fmt::format(" from {}", *range.least);
  if (range.above && range.most) return fmt::format(" above {} and up to {}", *range.above, *range.most);
  return range.above ? fmt::format(" above {}", *range.above) : "";
}

std::vector<std::string> item_choices(const Form& form, std::string_view mark) {
  std::vector<std::string> choices;
  const auto add_literal = [&](std::string_view text) { choices.push_back(fmt::format("{0}{1}{0}", mark, text)); };
  std::ranges::for_each(form.words, add_literal);
  const bool is_single = form.shape == Form::Shape::kSingle;
  switch (form.item) {
    case Form::Item::kWord:
      break;
    case Form::Item::kFlag:
      add_literal("true");
      add_literal("false");
      break;
    case Form::Item::kNumber:
      choices.push_back(std::string(form.unit.empty() ? "a number" : form.unit) + range_text(form.range));
      break;
    case Form::Item::kWholeNumber:
      choices.push_back((is_single ? "a whole number" : "whole numbers") + range_text(form.range));
      break;
    case Form::Item::kBearing:
      add_literal("degrees,range");
      break;
    case Form::Item::kAreas:
      choices.push_back(fmt::format("rings of {0}lon,lat;lon,lat;...{0} separated by {0}|{0}", mark));
      break;
    case Form::Item::kFactors:
      choices.push_back(fmt::format("{0}name:factor{0}, separated by commas", mark));
      break;
    case Form::Item::kAreaFactors:
      choices.push_back(fmt::format("{0}lon,lat;lon,lat;...:factor{0}, separated by {0}|{0}", mark));
      break;
    case Form::Item::kText:
      choices.emplace_back("text");
      break;
    case Form::Item::kTime:
      choices.push_back(fmt::format("a time such as {0}2030-05-07T08:00{0}, {0}08:00{0} or {0}now{0}", mark));
      break;
    case Form::Item::kAnything:
      choices.emplace_back("anything");
      break;
  }
  return choices;
}

std::string services_text(Services services) {
  std::vector<std::string> names;
  for (std::size_t bit = 0; bit < kServiceNames.size(); ++bit) {
    if ((services & service_at(bit)) == 0) continue;
    if (service_at(bit) == kDestination) names.emplace_back("replanner");
    names.emplace_back(service_at(bit) == kDestination ? "flow_field" : kServiceNames[bit]);
    if ((service_at(bit) & kConfigured) != 0) names.back() += 's';
  }
  return listed(names, "and");
}

std::string row_of(const Option& option) {
  std::string values = option.form.text("`");
  if (const std::size_t bar = values.find('|'); bar != std::string::npos) values.insert(bar, "\\");
  return fmt::format("| `{}` | {} | {} | {}{}{} |\n", option.name, values,
                     option.usual.empty() ? "" : fmt::format("`{}`", option.usual), option.help,
                     option.adds_up ? " It may be repeated." : "", option.is_in_python ? "" : " Not in Python.");
}

}  // namespace

std::string Form::text(std::string_view mark) const {
  const std::vector<std::string> choices = item_choices(*this, mark);
  std::string text = listed(choices, "or");
  if (shape == Shape::kForEachPoint) text = fmt::format("for each point, separated by {0};{0}: {1}", mark, text);
  if (shape == Shape::kCommaList)
    text = (item == Item::kWord ? "some of " + listed(choices, "and") : text) + ", separated by commas";
  if (shape == Shape::kSemicolonList) text += fmt::format(" separated by {0};{0}", mark);
  if (shorthands.empty()) return text;
  return fmt::format("{0}{1}{0}, or {2}", mark, fmt::join(shorthands, fmt::format("{0}, {0}", mark)), text);
}

std::string option_manual() {
  std::string manual(kPreamble);
  const Option* before = nullptr;
  for (const Option& option : all_options()) {
    const bool is_new_topic = before == nullptr || option.topic != before->topic;
    if (is_new_topic) manual += fmt::format("\n## {}\n", option.topic);
    if (is_new_topic || option.services != before->services)
      manual += fmt::format("\nFor {}:\n\n| option | values | default | meaning |\n| --- | --- | --- | --- |\n",
                            services_text(option.services));
    manual += row_of(option);
    before = &option;
  }
  return manual;
}

}  // namespace waymark::http
