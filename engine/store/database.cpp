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

rocksdb::Options common_options() {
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
  // A crash may cut the log's last record short. Other damage must not pass for that.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
  return options;
}

std::string past(std::string_view prefix) { return std::string(prefix) + '\xff'; }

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
  rocksdb::Options options = common_options();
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
      take_database([&](auto** out) { return rocksdb::DB::OpenForReadOnly(common_options(), folder.string(), out); });
}

DatabaseReader::~DatabaseReader() = default;

void DatabaseReader::scan(std::string_view prefix,
                          const std::function<void(std::string_view, std::string_view)>& on_entry) const {
  const std::string past_prefix = past(prefix);
  const rocksdb::Slice upper_bound(past_prefix);
  rocksdb::ReadOptions options;
  options.fill_cache = false;
  options.iterate_upper_bound = &upper_bound;
  const std::unique_ptr<rocksdb::Iterator> entry(impl_->database->NewIterator(options));
  for (entry->Seek(prefix); entry->Valid(); entry->Next())
    on_entry(entry->key().ToStringView(), entry->value().ToStringView());
  check(entry->status());  // Damage just ends the iteration.
}

void DatabaseReader::verify_checksums() const { check(impl_->database->VerifyChecksum()); }

struct DatabaseEditor::Impl {
  std::unique_ptr<rocksdb::DB> database;
};

DatabaseEditor::DatabaseEditor(const std::filesystem::path& folder) : impl_(std::make_unique<Impl>()) {
  rocksdb::Options options = common_options();
  options.create_if_missing = true;
  options.write_buffer_size = std::size_t{16} << 20U;
  impl_->database = take_database([&](auto** out) { return rocksdb::DB::Open(options, folder.string(), out); });
}

DatabaseEditor::~DatabaseEditor() = default;

void DatabaseEditor::apply(const Change& change) {
  rocksdb::WriteBatch batch;
  for (const std::string& prefix : change.erased_prefixes) check(batch.DeleteRange(prefix, past(prefix)));
  for (const auto& [key, value] : change.entries) check(batch.Put(key, value));
  rocksdb::WriteOptions options;
  options.sync = true;
  check(impl_->database->Write(options, &batch));
}

}  // namespace waymark
