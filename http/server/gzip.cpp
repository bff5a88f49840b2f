#include "http/server/gzip.h"

#include <boost/iostreams/filter/gzip.hpp>
#include <utility>

#include "http/protocol/url.h"
#include "http/server/framing.h"

namespace waymark::http {
namespace {

namespace io = boost::iostreams;

bool accepts_gzip(std::string_view accept_encoding) {
  for (const std::string& entry : split_names(accept_encoding)) {
    const std::string_view text = entry;
    if (is_word(text.substr(0, text.find_first_of("; ")), "gzip"))
      return text.find('=') == std::string_view::npos || parse_number(text.substr(text.find('=') + 1)) != 0;
  }
  return false;
}

// A BodySink as Boost.Iostreams wants it.
struct SinkDevice {
  using char_type = char;
  using category = io::sink_tag;

  std::streamsize write(const char* bytes, std::streamsize size) {
    is_wanted = is_wanted && (size == 0 || sink({bytes, static_cast<std::size_t>(size)}));
    return size;
  }

  const BodySink& sink;
  bool is_wanted = true;
};

bool write_gzipped(const Reply& plain, const BodySink& sink) {
  io::gzip_params params(io::gzip::best_speed);
  // Only tables are streams. Their digits hardly repeat, and looking for repeats would double the time.
  if (plain.stream) params.strategy = io::gzip::huffman_only;
  io::gzip_compressor compressor(params, 1U << 14U);
  SinkDevice device = {sink};
  const auto write = [&](std::string_view part) {
    compressor.write(device, part.data(), std::ssize(part));
    return device.is_wanted;
  };
  if (!(plain.stream ? plain.stream(write) : write(plain.body))) return false;
  compressor.close(device, std::ios::out);
  return device.is_wanted;
}

}  // namespace

void offer_gzip(Reply& reply, std::string_view accept_encoding) {
  // Floats do not shrink.
  reply.may_be_gzipped = reply.status == 200 && reply.content_type != "application/octet-stream";
  reply.is_gzipped = reply.may_be_gzipped && accepts_gzip(accept_encoding);
  if (!reply.is_gzipped) return;
  Reply plain = {.body = std::exchange(reply.body, {}), .stream = std::exchange(reply.stream, nullptr)};
  if (plain.stream && !reply.length) {
    reply.stream = std::bind_front(write_gzipped, std::move(plain));
  } else {
    reply.length.reset();
    write_gzipped(plain, [&](std::string_view part) { return !reply.body.append(part).empty(); });
  }
}

}  // namespace waymark::http
