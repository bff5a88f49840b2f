#pragma once

namespace waymark::cli {

inline constexpr int kFailed = 1;
inline constexpr int kWrongUsage = 2;

// Runs the command that the arguments name, and returns the exit status. Throws as the command does.
int run(int argc, char** argv);

}  // namespace waymark::cli
