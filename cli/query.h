#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/commands.h"
#include "http/protocol/url.h"
#include "waymark/router.h"

// What the commands that ask a dataset share.
namespace waymark::cli {

void warn_of_misfits(const Router& router);

// It sees the stored traffic and events, or the files given, and never changes the store.
Router open_router(const QueryArguments& arguments);

std::vector<Point> parse_coordinates(std::span<const std::string> coordinates);

// Flags mean what a URL's options mean, so they are read by the same table. The result views `arguments`.
http::RawRequest raw_request(std::string_view service, const QueryArguments& arguments, std::vector<Point> points);

}  // namespace waymark::cli
