#include <algorithm>
#include <array>
#include <string>
#include <tuple>

#include "http/server/framing.h"
#include "tests/fuzz/refusals.h"
#include "tests/fuzz/targets.h"

namespace waymark::fuzz {
namespace {

using http::Frame;

constexpr std::size_t kBodyLimit = 1000;
constexpr std::size_t kAuthorizedBodyLimit = 100'000;

std::size_t body_limit(std::string_view authorization) {
  return authorization.empty() ? kBodyLimit : kAuthorizedBodyLimit;
}

// Small, so that the fuzzer reaches them.
const http::FrameLimits kLimits = {1000, 1000, body_limit};

// Neither, if the head is not complete.
struct Framed {
  std::optional<Frame> frame;
  std::string refusal;
};

Framed frame_in_steps(std::string_view bytes, std::size_t step) {
  http::Framer framer;
  try {
    for (std::size_t size = 0; size < bytes.size();) {
      size = std::min(size + step, bytes.size());
      if (const std::optional<Frame> frame = framer.scan(bytes.substr(0, size), kLimits)) return {.frame = frame};
    }
    return {};
  } catch (const http::Refusal& refusal) {
    require_proper(refusal);
    return {.refusal = refusal.what()};
  }
}

auto fields_of(const Frame& frame) {
  return std::tuple(frame.start, frame.target_start, frame.target_end, frame.authorization_start,
                    frame.authorization_end, frame.head_end, frame.end, frame.closes, frame.expects_continue);
}

void require_within(const Frame& frame, std::string_view bytes) {
  require(std::ranges::is_sorted(std::array{frame.start, frame.target_start, frame.target_end, frame.head_end}));
  require(frame.authorization_start <= frame.authorization_end && frame.authorization_end <= frame.head_end);
  require(frame.head_end <= bytes.size() && frame.head_end <= frame.end);
  require(frame.end - frame.head_end <= body_limit(frame.authorization(bytes)));
  require(bytes.find_first_not_of("\r\n") >= frame.start);
  require(bytes.find("\r\n\r\n", frame.start) + 4 == frame.head_end);
  require(bytes[frame.target_start - 1] == ' ' && bytes.find_first_of(" \n", frame.target_start) == frame.target_end);
  require(frame.authorization(bytes).find('\n') == std::string_view::npos);
}

}  // namespace

// However the network cuts up a request, it is the same request.
void fuzz_framing(std::string_view bytes) {
  const Framed whole = frame_in_steps(bytes, bytes.size());
  if (whole.frame) require_within(*whole.frame, bytes);
  for (const std::size_t step : {1, 7}) {
    const Framed cut = frame_in_steps(bytes, step);
    require(cut.refusal == whole.refusal);
    require(fields_of(cut.frame.value_or(Frame{})) == fields_of(whole.frame.value_or(Frame{})));
  }
}

}  // namespace waymark::fuzz
