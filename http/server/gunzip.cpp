#include "http/server/gunzip.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>

#include "http/server/framing.h"

namespace waymark::http {

// On zlib itself: cpp-httplib's decompressor takes a truncated body for whole, and Boost's ignores a wrong length.
std::string gunzip(std::string_view gzipped, std::size_t limit, const OnProgress& on_progress) {
  constexpr int kWindowWithGzipHeader = MAX_WBITS + 16;
  z_stream stream{};
  if (inflateInit2(&stream, kWindowWithGzipHeader) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);

  std::string body;
  std::array<char, 1U << 14U> buffer{};
  for (int status = Z_OK; status != Z_STREAM_END || !gzipped.empty();) {
    if (status == Z_STREAM_END) inflateReset(&stream);
    const std::size_t offered = std::min(gzipped.size(), buffer.size());
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(gzipped.data()));  // zlib only reads it.
    stream.avail_in = static_cast<uInt>(offered);
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = static_cast<uInt>(buffer.size());
    status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_BUF_ERROR) throw malformed_http("the gzipped body is cut short");
    if (status == Z_DATA_ERROR) throw malformed_http(fmt::format("the gzipped body is damaged ({})", stream.msg));
    gzipped.remove_prefix(offered - stream.avail_in);

    const std::size_t size = buffer.size() - stream.avail_out;
    if (size > limit - body.size()) throw too_long("inflated body", limit, 413);
    body.append(buffer.data(), size);
    on_progress(body.size());
  }
  return body;
}

}  // namespace waymark::http
