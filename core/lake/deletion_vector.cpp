#include "lake/deletion_vector.h"

#include "base/byte_reader.h"
#include "base/limits.h"
#include "codec/compression.h"
#include "lake/roaring.h"

namespace floorplan::lake {
namespace {

std::vector<Range> parseFramed(Bytes framed) {
  ByteReader reader(framed, "a deletion vector");
  const Bytes bitmaps = reader.take(std::byteswap(reader.read<uint32_t>()));
  if (std::byteswap(reader.read<uint32_t>()) != crc32Of(bitmaps))
    fail(Cause::LogDamaged, "A deletion vector fails its checksum.");
  return parseRoaringArray(bitmaps);
}

}  // namespace

Task<std::vector<Range>> readDeletionVector(const DeletionVector& vector) {
  constexpr int64_t kFraming = 8;
  if (vector.size > limits::kLogFileBytes)
    fail(Cause::TooLarge, "A deletion vector is over the limit of ", ByteSize{limits::kLogFileBytes}, ".");
  if (vector.isMissing()) fail(missingFile(vector.path, "a deletion vector"));
  const Range bytes = Range{0, vector.size + kFraming}.shifted(vector.offset);
  const SharedBytes framed = co_await vector.source.value_or(SourceRef()).open()->read(bytes);
  const bool isInline = vector.path.empty();
  Result<std::vector<Range>> rows =
      attempt([&] { return isInline ? parseRoaringArray(vector.inlined) : parseFramed(framed.view); });
  if (!rows)
    fail(isInline ? Finding(Cause::LogDamaged, rows.error().message) : inLogFile(rows.error().at(bytes), vector.path));
  co_return std::move(*rows);
}

std::optional<std::string> decodeZ85(Bytes text) {
  constexpr Bytes kDigits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
  if (text.size() % 5 != 0 || text.find_first_not_of(kDigits) != Bytes::npos) return std::nullopt;
  std::string bytes;
  for (; !text.empty(); text.remove_prefix(5)) {
    uint32_t word = 0;
    // No word starts with the highest digit. Rust's encoder writes one for each byte that a last word lacks.
    const size_t lacking = std::min<size_t>(text.find_first_not_of('#'), sizeof word);
    for (const char digit : text.substr(lacking, 5 - lacking))
      word = (word * 85) + static_cast<uint32_t>(kDigits.find(digit));
    bytes += bytesOf(std::byteswap(word)).substr(lacking);
  }
  return bytes;
}

}  // namespace floorplan::lake
