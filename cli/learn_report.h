#pragma once

#include <string>

#include "waymark/logs.h"

namespace waymark::cli {

// Each is one or two sentences.
std::string coverage_text(const LearnReport& report);
std::string error_text(const PredictionFigures& error);

// Self-contained HTML.
std::string learn_page(const LearnReport& report);

}  // namespace waymark::cli
