#include "engine/store/database.h"

#include <rocksdb/db.h>
#include <rocksdb/env.h>
#include <rocksdb/listener.h>
#include <rocksdb/sst_file_writer.h>
#include <rocksdb/table.h>
#include <rocksdb/version.h>
#include <sys/stat.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <deque>
#include <mutex>
#include <type_traits>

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

rocksdb::Options common_options(std::size_t block_bytes = 4096) {
  rocksdb::BlockBasedTableOptions table;
  table.block_size = block_bytes;
  table.no_block_cache = true;  // Every value is read once.
  table.format_version = 5;     // Fixed, so that a newer RocksDB writes what an older one reads.
  table.checksum = rocksdb::kXXH3;
  rocksdb::Options options;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  options.compression = rocksdb::kNoCompression;
  options.db_host_id = "";  // Datasets are handed on, and need not tell where they were built.
  options.info_log = std::make_shared<SilentLogger>();
  options.max_open_files = -1;  // Opens every file at the start, which is what survives a swap.
  options.max_file_opening_threads = 1;
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  options.advise_random_on_open = false;
  options.allow_fallocate = false;
  options.bytes_per_sync = std::uint64_t{4} << 20U;  // The disk works while the build goes on.
  // Stops at a log's first bad record, which after a power cut need not just be short. See receipt.h for the rest.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kPointInTimeRecovery;
  return options;
}

// After a full disk RocksDB would wait, on a thread of its own, for room for a whole write buffer. We open it anew.
class NoRecovery : public rocksdb::EventListener {
 public:
  void OnErrorRecoveryBegin(rocksdb::BackgroundErrorReason /*reason*/, rocksdb::Status /*error*/,
                            bool* auto_recovery) override {
    *auto_recovery = false;
  }
};

rocksdb::Options editor_options() {
  rocksdb::Options options = common_options();
  options.write_buffer_size = std::size_t{4} << 20U;       // Bounds the memory, and the log that a reader replays.
  options.max_manifest_file_size = std::size_t{1} << 20U;  // It grows with every flush, by default to a gigabyte.
  options.num_levels = 2;                                  // So that every compaction drops what was erased.
  options.listeners = {std::make_shared<NoRecovery>()};
  return options;
}

// RocksDB never removes a half-written options file, and each opening that fails leaves one more empty log.
void remove_debris(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator(folder, ignored)) {
    const std::filesystem::path& path = file.path();
    const bool is_empty_log = path.extension() == ".log" && file.file_size(ignored) == 0;
    if (path.extension() == ".dbtmp" || (is_empty_log && is_database_file(path.filename().string())))
      std::filesystem::remove(path, ignored);
  }
}

// In table format 5 an entry has three lengths in groups of seven bits, its key, and a sequence number.
std::size_t bytes_before_value(std::size_t key_bytes, std::size_t value_bytes) {
  constexpr std::size_t kSequenceBytes = 8;
  const auto length_bytes = [](std::size_t length) { return (std::bit_width(length | 1U) + 6) / 7; };
  return length_bytes(0) + length_bytes(key_bytes + kSequenceBytes) + length_bytes(value_bytes) + key_bytes +
         kSequenceBytes;
}

std::string past(std::string_view prefix) { return std::string(prefix) + '\xff'; }

// Takes the database that one of RocksDB's `Open` functions hands out.
template <class Open>
std::unique_ptr<rocksdb::DB> take_database(const Open& open) {
  // RocksDB 11 hands out only smart pointers, and RocksDB 7 only plain ones.
  std::conditional_t<(ROCKSDB_MAJOR >= 11), std::unique_ptr<rocksdb::DB>, rocksdb::DB*> database = nullptr;
  try {
    check(open(&database));
  } catch (const std::bad_alloc&) {
    // The sizes in a table's footer have no checksum.
    throw DatabaseError("a file asks for more memory than there is");
  }
  return std::unique_ptr<rocksdb::DB>(std::exchange(database, nullptr));
}

}  // namespace

bool is_database(const std::filesystem::path& folder) {
  std::error_code error;
  return std::filesystem::exists(folder / "CURRENT", error) || error;
}

bool holds_database_files(const std::filesystem::path& folder) {
  std::error_code ignored;
  return std::ranges::any_of(std::filesystem::directory_iterator(folder, ignored),
                             [](const auto& file) { return is_database_file(file.path().filename().string()); });
}

bool is_database_file(std::string_view name) {
  const std::string_view suffix = name.substr(std::min(name.find_first_not_of("0123456789"), name.size()));
  return name == "CURRENT" || name.starts_with("MANIFEST-") ||
         (suffix != name && (suffix == ".sst" || suffix == ".log"));
}

struct DatabaseWriter::Impl {
  std::filesystem::path folder;
  rocksdb::Options options = common_options(/*block_bytes=*/1);  // So that each value has a block of its own.
  std::uint64_t written = 0;
  rocksdb::SstFileWriter table{rocksdb::EnvOptions(options), options, nullptr, /*invalidate_page_cache=*/false};

  std::string table_path() const { return (folder / "incoming").string(); }
};

DatabaseWriter::DatabaseWriter(const std::filesystem::path& folder) : impl_(std::make_unique<Impl>()) {
  impl_->folder = folder;
  check(impl_->table.Open(impl_->table_path()));
}

DatabaseWriter::~DatabaseWriter() = default;

void DatabaseWriter::put(std::string_view key, std::string_view value) {
  check(impl_->table.Put(key, value));
  impl_->written += bytes_of_entry(key.size(), value.size());
}

std::uint64_t DatabaseWriter::offset_of_next(std::size_t key_bytes, std::size_t value_bytes) const {
  return impl_->written + bytes_before_value(key_bytes, value_bytes);
}

std::size_t DatabaseWriter::bytes_of_entry(std::size_t key_bytes, std::size_t value_bytes) {
  constexpr std::size_t kAfterValue = 13;  // One restart point, their count, the block's type and its checksum.
  return bytes_before_value(key_bytes, value_bytes) + value_bytes + kAfterValue;
}

void DatabaseWriter::finish() {
  check(impl_->table.Finish());
  impl_->options.create_if_missing = true;
#if ROCKSDB_MAJOR < 10  // Later ones always do.
  impl_->options.fail_if_options_file_error = true;
#endif
  const auto database =
      take_database([&](auto* out) { return rocksdb::DB::Open(impl_->options, impl_->folder.string(), out); });
  rocksdb::IngestExternalFileOptions ingestion;
  ingestion.move_files = true;
  ingestion.write_global_seqno = false;
  check(database->IngestExternalFile({impl_->table_path()}, ingestion));
  check(database->Close());
}

struct DatabaseReader::Impl {
  std::unique_ptr<rocksdb::DB> database;
};

// Beside a writer, RocksDB defines only a secondary instance. That has a folder for its log alone, which we do not
// keep.
DatabaseReader::DatabaseReader(const std::filesystem::path& folder, Writer writer) : impl_(std::make_unique<Impl>()) {
  impl_->database = take_database([&](auto* out) {
    return writer == Writer::kNone
               ? rocksdb::DB::OpenForReadOnly(common_options(), folder.string(), out)
               : rocksdb::DB::OpenAsSecondary(common_options(), folder.string(), folder.string(), out);
  });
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

struct MappedDatabase::Impl {
  // Its name may be another file's by now.
  struct OpenFile {
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file;
    std::tuple<off_t, time_t, long> first_state = state();

    std::tuple<off_t, time_t, long> state() const {
      struct stat status {};
      if (!file || fstat(fileno(file.get()), &status) != 0) throw DatabaseError(std::generic_category().message(errno));
      return {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    }
  };

  std::vector<OpenFile> tables;
  std::unique_ptr<rocksdb::DB> database;
  std::mutex mutex;
  std::deque<rocksdb::PinnableSlice> pinned;
};

MappedDatabase::MappedDatabase(const std::filesystem::path& folder) : impl_(std::make_unique<Impl>()) {
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
    if (file.extension() == ".sst") impl_->tables.push_back({{std::fopen(file.c_str(), "re"), &std::fclose}});
  }
  rocksdb::Options options = common_options();
  options.allow_mmap_reads = true;
  impl_->database =
      take_database([&](auto* out) { return rocksdb::DB::OpenForReadOnly(options, folder.string(), out); });
}

MappedDatabase::~MappedDatabase() = default;

std::string_view MappedDatabase::pin(std::string_view key) const {
  rocksdb::PinnableSlice value;
  check(impl_->database->Get({}, impl_->database->DefaultColumnFamily(), key, &value));
  const std::lock_guard lock(impl_->mutex);
  return impl_->pinned.emplace_back(std::move(value)).ToStringView();
}

bool MappedDatabase::has_changed() const {
  return std::ranges::any_of(impl_->tables,
                             [](const Impl::OpenFile& table) { return table.state() != table.first_state; });
}

struct DatabaseEditor::Impl {
  std::filesystem::path folder;
  std::unique_ptr<rocksdb::DB> database;

  void open(bool may_create) {
    database.reset();
    remove_debris(folder);
    rocksdb::Options options = editor_options();
    options.create_if_missing = may_create;
    database = take_database([&](auto* out) { return rocksdb::DB::Open(options, folder.string(), out); });
  }
};

DatabaseEditor::DatabaseEditor(const std::filesystem::path& folder) : impl_(std::make_unique<Impl>()) {
  impl_->folder = folder;
  impl_->open(/*may_create=*/true);
}

DatabaseEditor::~DatabaseEditor() = default;

void DatabaseEditor::apply(const Change& change) {
  rocksdb::WriteBatch batch;
  for (const std::string& key : change.erased_keys) check(batch.Delete(key));
  for (const auto& [key, value] : change.entries) check(batch.Put(key, value));
  rocksdb::WriteOptions options;
  options.sync = true;
  if (impl_->database && impl_->database->Write(options, &batch).ok()) return;
  // After any failure, even of a flush in the background long ago, RocksDB refuses all writes until it is opened anew.
  impl_->open(/*may_create=*/false);
  check(impl_->database->Write(options, &batch));
}

}  // namespace waymark
