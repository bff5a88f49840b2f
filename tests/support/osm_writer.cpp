#include "tests/support/osm_writer.h"

#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/pbf_output.hpp>
#include <osmium/io/xml_output.hpp>

namespace waymark::test {

void convert_pbf(const std::filesystem::path& from, const std::filesystem::path& to, const std::string& format) {
  osmium::io::Reader reader(from.string());
  osmium::io::Writer writer(osmium::io::File(to.string(), format), osmium::io::overwrite::allow);
  while (osmium::memory::Buffer buffer = reader.read()) writer(std::move(buffer));
  writer.close();
}

}  // namespace waymark::test
