#include <algorithm>
#include <array>
#include <string>
#include <tuple>

#include "http/server/chunk_joiner.h"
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

// Neither a frame nor a refusal, if the head or the chunks are not complete.
struct Framed {
  std::optional<Frame> frame;
  std::string joined_chunks;
  std::string refusal;
};

Framed frame_in_steps(std::string_view bytes, std::size_t step) {
  http::Framer framer;
  http::ChunkJoiner joiner;
  try {
    for (std::string received; received.size() < bytes.size();) {
      received += bytes.substr(received.size(), step);
      std::optional<Frame> frame = framer.scan(received, kLimits);
      if (!frame) continue;
      if (!frame->is_chunked) return {.frame = frame};
      if (!joiner.join(received, *frame, kLimits.headers)) continue;
      require(received.starts_with(bytes.substr(0, frame->head_end)));
      require(received.substr(frame->end) == bytes.substr(frame->end, received.size() - frame->end));
      return {.frame = frame, .joined_chunks = received.substr(frame->head_end, frame->body_end - frame->head_end)};
    }
    return {};
  } catch (const http::Refusal& refusal) {
    if (refusal.code() != "NotImplemented") require_proper(refusal);  // That one is a 501.
    return {.refusal = refusal.what()};
  }
}

auto fields_of(const Frame& frame) {
  return std::tuple(frame.start, frame.target_start, frame.target_end, frame.authorization_start,
                    frame.authorization_end, frame.head_end, frame.body_end, frame.end, frame.is_chunked,
                    frame.is_gzipped, frame.closes, frame.expects_continue);
}

void require_within(const Frame& frame, std::string_view bytes) {
  require(std::ranges::is_sorted(std::array{frame.start, frame.target_start, frame.target_end, frame.head_end}));
  require(frame.authorization_start <= frame.authorization_end && frame.authorization_end <= frame.head_end);
  require(frame.head_end <= bytes.size() && frame.head_end <= frame.body_end && frame.body_end <= frame.end);
  require(frame.body_limit == body_limit(frame.authorization(bytes)));
  require(frame.body_end - frame.head_end <= frame.body_limit);
  require(frame.end - frame.head_end <= frame.body_limit + kLimits.headers);
  require(frame.is_chunked ? bytes.substr(0, frame.end).ends_with("\r\n\r\n") : frame.body_end == frame.end);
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
    require(cut.refusal == whole.refusal && cut.joined_chunks == whole.joined_chunks);
    require(fields_of(cut.frame.value_or(Frame{})) == fields_of(whole.frame.value_or(Frame{})));
  }
}

}  // namespace waymark::fuzz
