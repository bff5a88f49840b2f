#include "http/server/gzip.h"

#include <zlib.h>

#include <array>
#include <new>

#include "http/protocol/url.h"
#include "http/server/framing.h"

namespace waymark::http {
namespace {

class Deflater {
 public:
  // A table's digits hardly repeat, and looking for repeats would double the time.
  explicit Deflater(bool finds_repeats) {
    constexpr int kWindowWithGzipHeader = 15 + 16;
    if (deflateInit2(&stream_, Z_BEST_SPEED, Z_DEFLATED, kWindowWithGzipHeader, 8,
                     finds_repeats ? Z_DEFAULT_STRATEGY : Z_HUFFMAN_ONLY) != Z_OK)
      throw std::bad_alloc();
  }

  ~Deflater() { deflateEnd(&stream_); }
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;

  bool write(std::string_view part, const BodySink& sink, int flush = Z_NO_FLUSH) {
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(part.data()));  // zlib only reads it.
    stream_.avail_in = static_cast<uInt>(part.size());
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
      stream_.avail_out = static_cast<uInt>(buffer_.size());
      deflate(&stream_, flush);
      if (stream_.avail_out < buffer_.size() && !sink({buffer_.data(), buffer_.size() - stream_.avail_out}))
        return false;
    } while (stream_.avail_out == 0);
    return true;
  }

 private:
  z_stream stream_{};
  std::array<char, 1U << 14U> buffer_{};
};

}  // namespace

bool accepts_gzip(std::string_view accept_encoding) {
  for (const std::string& entry : split_names(accept_encoding)) {
    const std::string_view text = entry;
    if (is_word(text.substr(0, text.find_first_of("; ")), "gzip"))
      return text.find('=') == std::string_view::npos || parse_number(text.substr(text.find('=') + 1)) != 0;
  }
  return false;
}

Reply gzipped(Reply reply) {
  const bool keeps_streaming = reply.stream && !reply.length;
  auto compress = [body = std::move(reply.body), stream = std::move(reply.stream)](const BodySink& sink) {
    Deflater deflater(!stream);
    return (!stream || stream([&](std::string_view part) { return deflater.write(part, sink); })) &&
           deflater.write(body, sink, Z_FINISH);
  };
  reply.body.clear();
  reply.stream = nullptr;
  reply.length.reset();
  reply.is_gzipped = true;
  if (keeps_streaming) {
    reply.stream = std::move(compress);
  } else {
    compress([&](std::string_view part) { return !reply.body.append(part).empty(); });
  }
  return reply;
}

}  // namespace waymark::http
