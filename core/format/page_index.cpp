#include "format/page_index.h"

#include <xxhash.h>

#include <array>

#include "base/limits.h"
#include "thrift/writer.h"

namespace floorplan {
namespace {

constexpr size_t kBloomBlockSize = 32;

/// The eight bits that stand for a hash, counted from the start of a bitset of `size` bytes.
std::array<size_t, 8> bloomBits(uint64_t hash, size_t size) {
  constexpr std::array<uint32_t, 8> kSalts{0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d,
                                           0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31};
  const auto block = static_cast<size_t>(((hash >> 32) * (size / kBloomBlockSize)) >> 32);
  std::array<size_t, 8> bits{};
  for (size_t word = 0; word < kSalts.size(); ++word)
    bits[word] = (block * kBloomBlockSize * 8) + (word * 32) + ((static_cast<uint32_t>(hash) * kSalts[word]) >> 27);
  return bits;
}

Task<SharedBytes> readModule(const Chunk& chunk, std::optional<Range> range, Module module) {
  if (!range || range->end > chunk.file->dataEnd() || range->size() > limits::kPageBytes / 4) co_return {};
  SharedBytes bytes = co_await chunk.file->source().read(*range);
  if (!chunk.cipher) co_return bytes;
  std::optional<Output> plain = chunk.cipher->open(module, bytes.view);
  co_return plain ? share(std::move(*plain)) : SharedBytes{};
}

bool placeLocations(std::vector<PageLocation>& locations, const Chunk& chunk) {
  const Range extent = chunk.file->extent();
  int64_t end = chunk.bytes.start;
  int64_t row = 0;
  for (PageLocation& page : locations) {
    if (page.offset < 0 || page.offset > extent.size()) return false;
    page.offset += extent.start;
    if (page.offset < end || page.compressedPageSize <= 0 || page.firstRowIndex < row) return false;
    end = page.offset + page.compressedPageSize;
    row = page.firstRowIndex;
  }
  // parquet.js starts every page at row 0.
  if (locations.size() > 1 && row == 0) return false;
  return !locations.empty() && locations[0].firstRowIndex == 0 && row <= chunk.rows() && end <= chunk.file->dataEnd();
}

}  // namespace

Task<std::optional<std::vector<PageLocation>>> readPageLocations(const Chunk& chunk) {
  const SharedBytes bytes = co_await readModule(chunk, chunk.offsetIndex, Module::OffsetIndex);
  OffsetIndex index;
  if (bytes.view.empty() || !thrift::parse(bytes.view, index) || !placeLocations(index.pageLocations, chunk)) {
    co_return std::nullopt;
  }
  co_return std::move(index.pageLocations);
}

Statistics PageBounds::statistics(size_t page) const {
  Statistics entry;
  if (!index.nullPages[page]) {
    entry.minValue = index.minValues[page];
    entry.maxValue = index.maxValues[page];
  }
  // parquet-mr writes -1 for a count that it does not know.
  const auto countAt = [&](const std::optional<std::vector<int64_t>>& counts) {
    return counts && counts->size() == pageCount() && (*counts)[page] >= 0 ? std::optional((*counts)[page])
                                                                           : std::nullopt;
  };
  entry.nullCount = countAt(index.nullCounts);
  entry.nanCount = countAt(index.nanCounts);
  return entry;
}

Task<std::optional<PageBounds>> readPageBounds(const Chunk& chunk) {
  PageBounds bounds{.bytes = co_await readModule(chunk, chunk.columnIndex, Module::ColumnIndex)};
  if (bounds.bytes.view.empty() || !thrift::parse(bounds.bytes.view, bounds.index) ||
      bounds.index.minValues.size() != bounds.pageCount() || bounds.index.maxValues.size() != bounds.pageCount()) {
    co_return std::nullopt;
  }
  co_return bounds;
}

uint64_t bloomHash(Bytes value) { return XXH64(value.data(), value.size(), 0); }

bool BloomFilter::mayContain(Bytes value) const {
  return std::ranges::all_of(bloomBits(bloomHash(value), bitset.view.size()),
                             [&](size_t bit) { return (byteAt(bitset.view, bit / 8) >> (bit % 8) & 1) != 0; });
}

void appendBloomFilter(Output& out, std::span<const uint64_t> hashes) {
  // The specification gives 10.5 bits a value for 1%. Arrow's reader takes only a power of two, of at most 128 MiB.
  const auto size = static_cast<size_t>(
      std::bit_ceil(std::clamp<uint64_t>(uint64_t{hashes.size()} * 21 / 16, kBloomBlockSize, 128 * kMiB)));
  out += thrift::serialize(BloomFilterHeader{static_cast<int32_t>(size), {Tag{}}, {Tag{}}, {Tag{}}}).view();
  uint8_t* bitset = unsignedData(out.extend(size));
  std::fill_n(bitset, size, 0);
  for (const uint64_t hash : hashes) {
    for (const size_t bit : bloomBits(hash, size)) bitset[bit / 8] |= 1U << (bit % 8);
  }
}

Task<std::optional<BloomFilter>> readBloomFilter(const Chunk& chunk) {
  if (!chunk.bloomFilter) co_return std::nullopt;
  const int64_t start = chunk.bloomFilter->start;
  const Range head = Range{start, start + 256}.within({0, chunk.file->dataEnd()});
  const SharedBytes stored = co_await chunk.file->source().read(head);
  const SharedBytes plain = chunk.cipher ? co_await readModule(chunk, head, Module::BloomFilterHeader) : stored;
  BloomFilterHeader header;
  const thrift::Outcome outcome = thrift::parse(plain.view, header);
  if (!outcome || !header.algorithm.block || !header.hash.xxhash || !header.compression.uncompressed ||
      header.numBytes <= 0 || header.numBytes % kBloomBlockSize != 0) {
    co_return std::nullopt;
  }
  constexpr int64_t kSealing = 32;
  const int64_t bitsetStart = start + (chunk.cipher ? moduleSize(stored.view) : static_cast<int64_t>(outcome.size));
  const int64_t end = bitsetStart + header.numBytes + (chunk.cipher ? kSealing : 0);
  SharedBytes bitset = co_await readModule(chunk, Range{bitsetStart, end}, Module::BloomFilterBitset);
  if (bitset.size() != header.numBytes) co_return std::nullopt;
  co_return BloomFilter{std::move(bitset), {start, end}};
}

}  // namespace floorplan
