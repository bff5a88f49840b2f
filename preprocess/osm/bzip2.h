#pragma once

namespace osmium::io {
enum class file_compression;  // NOLINT(readability-identifier-naming)
}

namespace waymark {

// A kind of compression to give libosmium in place of its own bzip2. That one drops the last streams of a file that
// has several, as pbzip2 writes them, if they are short. Boost.Iostreams would need the same adapter around it.
osmium::io::file_compression multi_stream_bzip2();

}  // namespace waymark
