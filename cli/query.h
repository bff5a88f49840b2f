#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/commands.h"
#include "http/protocol/url.h"
#include "http/server/settings.h"
#include "waymark/router.h"

// What the commands that ask a dataset share.
namespace waymark::cli {

void warn_of_misfits(const Router& router);

http::Settings settings_of(const QueryArguments& arguments);

// One without any wishes, if the name is no preset's.
Preset preset_of(const http::Settings& settings, std::string_view name);

// These two are for the places of a list, which are stops and may be wrong.
double radius_of(const QueryArguments& arguments, const Preset& preset);
Snapping stop_snapping(const Preset& preset);

// In lower case, without the dot.
std::string suffix_of(const std::filesystem::path& file);

// `given`, or else the output's suffix if it is among the `formats`, or else the first of those.
// Throws for the suffix of a workbook.
std::string format_of(const std::string& given, const std::filesystem::path& output,
                      std::initializer_list<std::string_view> formats);

// Throws if it is one of the `lists`.
void check_output(const std::filesystem::path& output, const std::vector<std::string>& lists);

// It sees the stored traffic and events, or the files given, and never changes the store.
Router open_router(const QueryArguments& arguments);

std::vector<Point> parse_coordinates(std::span<const std::string> coordinates);

// Flags mean what a URL's options mean, so they are read by the same table. The result views `arguments`.
http::RawRequest raw_request(std::string_view service, const QueryArguments& arguments, std::vector<Point> points);

}  // namespace waymark::cli
