#include "write/chunk_writer.h"

#include "encoding/hybrid.h"
#include "thrift/writer.h"

namespace floorplan {
namespace {

constexpr size_t kPageRows = 20'000;

/// A place in a chunk: how many of each come before it.
struct Position {
  size_t rows = 0;
  size_t entries = 0;
  size_t values = 0;
};

class ChunkWriter {
 public:
  ChunkWriter(Output& out, const Leaf& leaf, const ShreddedLeaf& levels, const EncodedValues& values,
              const Compression& compression, KeptBytes& kept)
      : out_(out), leaf_(leaf), levels_(levels), values_(values), compression_(compression), statistics_(leaf, kept) {}

  Task<ChunkRecord> run() {
    const int64_t start = std::ssize(out_);
    meta_ = {.type = leaf_.type.physical,
             .encodings = {Encoding::Rle, values_.encoding()},
             .codec = compression_.codec,
             .numValues = std::ssize(levels_.definitions)};
    meta_.pathInSchema.emplace(leaf_.names.begin(), leaf_.names.end());
    meta_.encodingStats = {{PageType::DataPage, values_.encoding(), 0}};
    if (const Vector* entries = values_.entries()) writeDictionary(*entries);
    meta_.dataPageOffset = std::ssize(out_);
    for (Position at; at.entries < levels_.definitions.size(); ++meta_.encodingStats->back().count) {
      const Position end = endOfPage(at);
      writeDataPage(std::exchange(at, end), end);
      co_await yieldToHost();
    }
    meta_.totalCompressedSize = std::ssize(out_) - start;
    meta_.statistics = statistics_.statistics();
    meta_.sizeStatistics = statistics_.sizes();
    co_return ChunkRecord{std::move(meta_), statistics_.offsetIndex(), statistics_.columnIndex()};
  }

 private:
  void writePage(PageHeader header) {
    compressed_.clear();
    appendCompressed(compressed_, compression_, body_.view());
    header.uncompressedPageSize = static_cast<int32_t>(body_.size());
    header.compressedPageSize = static_cast<int32_t>(compressed_.size());
    header.crc = static_cast<int32_t>(crc32Of(compressed_.view()));
    const Output bytes = thrift::serialize(header);
    (out_ += bytes.view()) += compressed_.view();
    meta_.totalUncompressedSize += static_cast<int64_t>(bytes.size() + body_.size());
    body_.clear();
  }

  void writeDictionary(const Vector& entries) {
    appendEncoded(body_, Encoding::Plain, leaf_.type.physical, {entries, 0, entries.size});
    meta_.dictionaryPageOffset = std::ssize(out_);
    meta_.encodings.insert(meta_.encodings.begin(), Encoding::Plain);
    meta_.encodingStats->insert(meta_.encodingStats->begin(), {PageType::DictionaryPage, Encoding::Plain, 1});
    writePage({.type = PageType::DictionaryPage,
               .dictionaryPageHeader = DictionaryPageHeader{static_cast<int32_t>(entries.size), Encoding::Plain}});
  }

  /// A page has whole rows, until it has enough of them or about a megabyte.
  Position endOfPage(const Position start) const {
    const std::span definitions(levels_.definitions);
    const std::span repetitions(levels_.repetitions);
    const ValueRun values = values_.all();
    const size_t width = values_.entries() ? sizeof(uint32_t) : leaf_.type.width;
    Position at = start;
    for (size_t bytes = 0; at.entries < definitions.size(); ++at.entries) {
      if (repetitions.empty() || repetitions[at.entries] == 0) {
        if (at.rows - start.rows == kPageRows || bytes >= kMiB || at.entries - start.entries >= kMiB) break;
        ++at.rows;
      }
      if (definitions[at.entries] != leaf_.maxDefinition) continue;
      bytes += width > 0 ? width : values[at.values].size();
      ++at.values;
    }
    return at;
  }

  void appendLevels(std::span<const uint8_t> levels, uint8_t maxLevel) {
    if (maxLevel == 0) return;
    const size_t start = body_.size();
    body_.extend(4);
    appendHybrid(body_, levels, std::bit_width(maxLevel));
    store(body_.data() + start, static_cast<uint32_t>(body_.size() - start - 4));
  }

  void writeDataPage(Position start, Position end) {
    const size_t entries = end.entries - start.entries;
    const auto levelsOf = [&](std::span<const uint8_t> all) {
      return all.empty() ? all : all.subspan(start.entries, entries);
    };
    const ValueRun values = values_.run(start.values, end.values);
    appendLevels(levelsOf(levels_.repetitions), leaf_.maxRepetition);
    appendLevels(levelsOf(levels_.definitions), leaf_.maxDefinition);
    values_.append(body_, values);
    const int64_t offset = std::ssize(out_);
    writePage({.type = PageType::DataPage,
               .dataPageHeader =
                   DataPageHeader{static_cast<int32_t>(entries), values_.encoding(), Encoding::Rle, Encoding::Rle}});
    statistics_.addPage({offset, static_cast<int32_t>(std::ssize(out_) - offset), static_cast<int64_t>(start.rows)},
                        levelsOf(levels_.repetitions), levelsOf(levels_.definitions), values);
  }

  Output& out_;
  const Leaf& leaf_;
  const ShreddedLeaf& levels_;
  const EncodedValues& values_;
  const Compression& compression_;
  ChunkStatistics statistics_;
  ColumnMetaData meta_;
  Output body_;
  Output compressed_;
};

}  // namespace

Task<ChunkRecord> writeChunk(Output& out, const Leaf& leaf, const ShreddedLeaf& levels, const EncodedValues& values,
                             const Compression& compression, KeptBytes& kept) {
  co_return co_await ChunkWriter(out, leaf, levels, values, compression, kept).run();
}

}  // namespace floorplan
