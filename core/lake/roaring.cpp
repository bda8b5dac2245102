#include "lake/roaring.h"

#include "base/byte_reader.h"
#include "base/limits.h"
#include "scan/selection.h"
#include "table/deleted_rows.h"

namespace floorplan::lake {
namespace {

constexpr int64_t kContainerRows = 1 << 16;

[[noreturn]] void reject(const char* found) {
  fail(Cause::LogDamaged, "Expected a deletion vector, found ", found, ".");
}

void readContainer(ByteReader& reader, int64_t base, uint32_t cardinality, bool hasRuns, std::vector<Range>& rows) {
  constexpr uint32_t kLargestArray = 4096;
  if (hasRuns) {
    for (auto left = reader.read<uint16_t>(); left > 0; --left) {
      const int64_t start = base + reader.read<uint16_t>();
      addRun(rows, {start, start + reader.read<uint16_t>() + 1});
    }
  } else if (cardinality > kLargestArray) {
    for (const Range run : runsOfBitmap(reader.take(kContainerRows / 8), {base, base + kContainerRows}))
      addRun(rows, run);
  } else {
    for (uint32_t i = 0; i < cardinality; ++i) addRun(rows, Range{0, 1}.shifted(base + reader.read<uint16_t>()));
  }
}

void readBitmap(ByteReader& reader, int64_t upperHalf, std::vector<Range>& rows) {
  constexpr uint32_t kCookieWithoutRuns = 12346;
  constexpr uint32_t kCookie = 12347;
  constexpr uint64_t kFewestWithOffsets = 4;
  if (upperHalf >= limits::kRows >> 32) reject("a row beyond any file");
  const auto cookie = reader.read<uint32_t>();
  const bool mayHaveRuns = (cookie & 0xFFFF) == kCookie;
  if (!mayHaveRuns && cookie != kCookieWithoutRuns) reject("no Roaring bitmap");
  const uint64_t count = mayHaveRuns ? (cookie >> 16) + 1 : reader.read<uint32_t>();
  const Bytes runFlags = reader.take(mayHaveRuns ? (count + 7) / 8 : 0);
  ByteReader headers(reader.take(count * 4), "a deletion vector");
  // The containers follow each other, so their offsets are not needed.
  if (!mayHaveRuns || count >= kFewestWithOffsets) reader.take(count * 4);
  for (size_t i = 0; i < count; ++i) {
    const int64_t base = (upperHalf << 32) + (headers.read<uint16_t>() * kContainerRows);
    const bool hasRuns = mayHaveRuns && (byteAt(runFlags, i / 8) >> (i % 8) & 1) != 0;
    readContainer(reader, base, headers.read<uint16_t>() + 1, hasRuns, rows);
  }
}

}  // namespace

std::vector<Range> parseRoaringArray(Bytes bytes) {
  constexpr uint32_t kPortableMagic = 1681511377;
  // Delta's first format has no keys, and gives each bitmap's size. Its specification's example is in big-endian.
  constexpr uint32_t kNativeMagic = 1681511376;
  ByteReader reader(bytes, "a deletion vector");
  std::vector<Range> rows;
  const auto magic = reader.read<uint32_t>();
  if (magic == kPortableMagic) {
    for (auto left = reader.read<uint64_t>(); left > 0; --left) readBitmap(reader, reader.read<uint32_t>(), rows);
    return rows;
  }
  if (magic != kNativeMagic && magic != std::byteswap(kNativeMagic)) reject("other bytes");
  const auto stored = reader.read<uint32_t>();
  const uint32_t count = magic == kNativeMagic ? stored : std::byteswap(stored);
  for (uint32_t key = 0; key < count; ++key) {
    reader.read<uint32_t>();
    readBitmap(reader, key, rows);
  }
  return rows;
}

}  // namespace floorplan::lake
