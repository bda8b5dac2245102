#include "query/sort_records.h"

#include <algorithm>

#include "base/byte_reader.h"
#include "query/sort.h"

namespace floorplan {

void appendRecord(Output& records, Bytes record) {
  (records += bytesOf(static_cast<uint32_t>(record.size()))) += record;
}

std::vector<Bytes> splitRecords(Bytes records) {
  std::vector<Bytes> split;
  for (ByteReader reader(records, "sort records"); !reader.rest().empty();)
    split.push_back(reader.take(reader.read<uint32_t>()));
  return split;
}

std::vector<uint32_t> orderOfRecords(std::span<const Bytes> records) {
  // Most comparisons are settled by the first sixteen bytes, without leaving this array.
  struct Entry {
    uint64_t high;
    uint64_t low;
    uint32_t position;
  };
  std::vector<Entry> entries;
  entries.reserve(records.size());
  for (uint32_t position = 0; const Bytes record : records)
    entries.push_back(
        {std::byteswap(load<uint64_t>(record)), std::byteswap(load<uint64_t>(record.substr(8))), position++});
  std::ranges::sort(entries, [&](const Entry& a, const Entry& b) {
    return a.high != b.high ? a.high < b.high
           : a.low != b.low ? a.low < b.low
                            : records[a.position] < records[b.position];
  });
  std::vector<uint32_t> order;
  for (const Entry& entry : entries) order.push_back(entry.position);
  return order;
}

std::vector<Bytes> sortRecords(std::span<const Output> records, size_t limit) {
  std::vector<Bytes> all;
  for (const Output& some : records) std::ranges::copy(splitRecords(some.view()), std::back_inserter(all));
  std::vector<Bytes> sorted;
  for (const uint32_t position : orderOfRecords(all)) {
    if (sorted.size() < limit) sorted.push_back(all[position]);
  }
  return sorted;
}

Output rowsInOrder(std::span<const Output> records, size_t limit) {
  Output rows;
  for (const Bytes record : sortRecords(records, limit)) {
    rows += bytesOf(static_cast<double>(rowOfRecord(record)));
  }
  return rows;
}

int chooseSplitters(std::span<const Output> sample, int64_t total, int64_t mostBandRows, Output& splitters) {
  const std::vector<Bytes> sorted = sortRecords(sample, SIZE_MAX);
  int64_t bytes = 0;
  for (const Bytes record : sorted) bytes += std::ssize(record);
  const int64_t recordSize = (bytes / std::max<int64_t>(std::ssize(sorted), 1)) + 1;
  const int64_t bandRows = std::max<int64_t>(std::min({16 * kMiB / recordSize, 256 * kKiB, mostBandRows}), 1);
  const int64_t bands = std::min<int64_t>((total / bandRows) + 1, std::max<int64_t>(std::ssize(sorted), 1));
  for (int64_t band = 1; band < bands; ++band)
    appendRecord(splitters, sorted[static_cast<size_t>(band * std::ssize(sorted) / bands)]);
  return static_cast<int>(bands);
}

}  // namespace floorplan
