#include "engine/store/database.h"

#include <rocksdb/db.h>
#include <rocksdb/env.h>
#include <rocksdb/sst_file_writer.h>
#include <rocksdb/table.h>

namespace waymark {
namespace {

void check(const rocksdb::Status& status) {
  if (!status.ok()) throw DatabaseError(status.ToString());
}

class SilentLogger : public rocksdb::Logger {
 public:
  using Logger::Logv;
  void Logv(const char* /*format*/, va_list /*arguments*/) override {}
};

rocksdb::Options dataset_options() {
  rocksdb::BlockBasedTableOptions table;
  table.no_block_cache = true;  // Every value is read once.
  table.format_version = 5;     // Fixed, so that a newer RocksDB writes what an older one reads.
  table.checksum = rocksdb::kXXH3;
  rocksdb::Options options;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  options.compression = rocksdb::kNoCompression;
  options.info_log = std::make_shared<SilentLogger>();
  options.max_open_files = -1;  // Opens every file at the start, which is what survives a swap.
  options.max_file_opening_threads = 1;
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  options.advise_random_on_open = false;
  options.allow_fallocate = false;
  options.bytes_per_sync = std::uint64_t{4} << 20U;  // The disk works while the build goes on.
  return options;
}

// Takes the database that one of RocksDB's `Open` functions hands out.
template <class Open>
std::unique_ptr<rocksdb::DB> take_database(const Open& open) {
  rocksdb::DB* database = nullptr;
  check(open(&database));
  return std::unique_ptr<rocksdb::DB>(database);
}

}  // namespace

struct DatabaseWriter::Impl {
  std::filesystem::path folder;
  rocksdb::Options options = dataset_options();
  rocksdb::SstFileWriter table{rocksdb::EnvOptions(options), options, nullptr, /*invalidate_page_cache=*/false};

  std::string table_path() const { return (folder / "incoming").string(); }
};

DatabaseWriter::DatabaseWriter(const std::filesystem::path& folder) : impl_(std::make_unique<Impl>()) {
  impl_->folder = folder;
  check(impl_->table.Open(impl_->table_path()));
}

DatabaseWriter::~DatabaseWriter() = default;

void DatabaseWriter::put(std::string_view key, std::string_view value) { check(impl_->table.Put(key, value)); }

void DatabaseWriter::finish() {
  check(impl_->table.Finish());
  impl_->options.create_if_missing = true;
  const auto database =
      take_database([&](auto** out) { return rocksdb::DB::Open(impl_->options, impl_->folder.string(), out); });
  rocksdb::IngestExternalFileOptions ingestion;
  ingestion.move_files = true;
  ingestion.write_global_seqno = false;
  check(database->IngestExternalFile({impl_->table_path()}, ingestion));
  check(database->Close());
}

struct DatabaseReader::Impl {
  std::unique_ptr<rocksdb::DB> database;
};

DatabaseReader::DatabaseReader(const std::filesystem::path& folder) : impl_(std::make_unique<Impl>()) {
  impl_->database =
      take_database([&](auto** out) { return rocksdb::DB::OpenForReadOnly(dataset_options(), folder.string(), out); });
}

DatabaseReader::~DatabaseReader() = default;

void DatabaseReader::scan(std::string_view prefix, const std::function<void(std::string_view)>& on_value) const {
  std::string past_prefix(prefix);
  past_prefix += '\xff';
  const rocksdb::Slice upper_bound(past_prefix);
  rocksdb::ReadOptions options;
  options.fill_cache = false;
  options.iterate_upper_bound = &upper_bound;
  const std::unique_ptr<rocksdb::Iterator> entry(impl_->database->NewIterator(options));
  for (entry->Seek(prefix); entry->Valid(); entry->Next()) on_value(entry->value().ToStringView());
  check(entry->status());  // Damage just ends the iteration.
}

void DatabaseReader::verify_checksums() const { check(impl_->database->VerifyChecksum()); }

}  // namespace waymark
