#include "preprocess/osm/bzip2.h"

#include <bzlib.h>

#include <osmium/io/compression.hpp>

namespace waymark {
namespace {

class Bzip2Reader final : public osmium::io::Decompressor {
 public:
  explicit Bzip2Reader(int descriptor) : file_(descriptor) {}
  ~Bzip2Reader() noexcept override { BZ2_bzDecompressEnd(&stream_); }
  Bzip2Reader(const Bzip2Reader&) = delete;
  Bzip2Reader& operator=(const Bzip2Reader&) = delete;

  std::string read() override {
    std::string output(input_buffer_size, '\0');
    stream_.next_out = output.data();
    stream_.avail_out = static_cast<unsigned>(output.size());
    while (stream_.avail_out > 0 && (has_input() || in_stream_)) decompress();
    output.resize(output.size() - stream_.avail_out);
    return output;
  }

  void close() override { file_.close(); }

 private:
  bool has_input() {
    if (stream_.avail_in > 0) return true;
    input_ = file_.read();
    stream_.next_in = input_.data();
    stream_.avail_in = static_cast<unsigned>(input_.size());
    set_offset(offset_ += input_.size());
    return !input_.empty();
  }

  void decompress() {
    if (!in_stream_ && BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc();
    const auto before = std::pair(stream_.avail_in, stream_.avail_out);
    const int result = BZ2_bzDecompress(&stream_);
    in_stream_ = result != BZ_STREAM_END;
    if (!in_stream_) {
      BZ2_bzDecompressEnd(&stream_);
    } else if (result != BZ_OK || before == std::pair(stream_.avail_in, stream_.avail_out)) {
      throw osmium::io_error("the bzip2 data is incomplete or invalid");
    }
  }

  osmium::io::NoDecompressor file_;
  std::string input_;
  std::size_t offset_ = 0;
  bz_stream stream_{};
  bool in_stream_ = false;
};

}  // namespace

osmium::io::file_compression multi_stream_bzip2() {
  static const osmium::io::file_compression kind = [] {
    // A value of its own, so that a program that uses libosmium itself is not affected.
    constexpr auto kUnused = static_cast<osmium::io::file_compression>(0x7762);
    osmium::io::CompressionFactory::instance().register_compression(
        kUnused, nullptr, [](int descriptor) { return new Bzip2Reader(descriptor); }, nullptr);
    return kUnused;
  }();
  return kind;
}

}  // namespace waymark
