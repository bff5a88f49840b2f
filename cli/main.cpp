#include <fmt/format.h>

#include <csignal>

#include "cli/command_line.h"
#include "cli/commands.h"
#include "engine/base/utf8.h"
#include "http/protocol/reply.h"

namespace waymark::cli {
namespace {

int fail(const std::exception& error, int status) {
  std::fputs(fmt::format("waymark: {}\n", printable(error.what())).c_str(), stderr);
  return status;
}

}  // namespace
}  // namespace waymark::cli

int main(int argc, char** argv) {
  using namespace waymark;  // NOLINT(google-build-using-namespace)
  try {
    return cli::run(argc, argv);
  } catch (const cli::Interrupted& interrupted) {
    std::fputs("waymark: interrupted; nothing was changed\n", stderr);
    std::signal(interrupted.signal, SIG_DFL);
    std::raise(interrupted.signal);
    return cli::kFailed;
  } catch (const cli::UsageError& error) {
    return cli::fail(error, cli::kWrongUsage);
  } catch (const http::Refusal& error) {
    return cli::fail(error, error.code() == "NotImplemented" ? cli::kFailed : cli::kWrongUsage);
  } catch (const Error& error) {
    const bool is_usage = error.code() == ErrorCode::kInvalidOptions || error.code() == ErrorCode::kInvalidValue;
    return cli::fail(error, is_usage ? cli::kWrongUsage : cli::kFailed);
  } catch (const std::bad_alloc&) {
    std::fputs("waymark: out of memory\n", stderr);
    return cli::kFailed;
  } catch (const std::exception& error) {
    return cli::fail(error, cli::kFailed);
  }
}
