#include "scan/page_mending.h"

#include "column/page_statistics.h"
#include "format/statistics.h"

namespace floorplan {
namespace {

constexpr uint32_t kCrcPolynomial = 0xEDB88320;
/// Other damage gives any of the 2^32 syndromes, and each bit of the page claims one of them. Up to this size, fewer
/// than one in a thousand are claimed.
constexpr size_t kLargestMended = ((uint64_t{1} << 32) / 1000) / 8;

/// A CRC is linear, so the difference between the stored and the computed one depends only on how far from the end
/// the flipped bit is. Returns the bit's position from the start.
std::optional<size_t> placeFlippedBit(uint32_t syndrome, size_t size) {
  uint32_t remainder = 1;
  for (size_t bit = size * 8; bit-- > 0;) {
    remainder = (remainder >> 1) ^ ((remainder & 1) != 0 ? kCrcPolynomial : 0);
    if (remainder == syndrome) return bit;
  }
  return std::nullopt;
}

std::optional<MendedPage> unpackAs(const PageFrame& frame, Bytes body, Codec codec, const Finding& fault) {
  Result<Output> bytes = attempt([&] { return unpackPage(frame, body, {.codec = codec}); });
  if (!bytes) return std::nullopt;
  return MendedPage{frame, std::move(*bytes), fault};
}

std::optional<MendedPage> mendBit(const PageFrame& frame, Bytes body, Codec codec, uint32_t syndrome) {
  const std::optional<size_t> bit =
      body.size() <= kLargestMended ? placeFlippedBit(syndrome, body.size()) : std::nullopt;
  if (!bit) return std::nullopt;
  std::string mended(body);
  mended[*bit / 8] = static_cast<char>(byteAt(body, *bit / 8) ^ (1U << (*bit % 8)));
  const int64_t at = frame.body + static_cast<int64_t>(*bit / 8);
  return unpackAs(frame, mended, codec,
                  finding(Cause::PageChecksum, "it fails its checksum because bit ", *bit % 8, " of byte ", at,
                          " is flipped. Salvage flips it back, and no value is lost")
                      .at({at, at + 1}));
}

std::optional<MendedPage> mendSize(PageFrame frame, Bytes body, Codec codec) {
  const int32_t levels = frame.levelsSize();
  const int32_t claimed = frame.header.uncompressedPageSize;
  const std::optional<int64_t> size = ownUnpackedSize(codec, body.substr(levels));
  if (!size || *size > INT32_MAX - levels || *size + levels == claimed) return std::nullopt;
  frame.header.uncompressedPageSize = static_cast<int32_t>(*size + levels);
  return unpackAs(frame, body, codec,
                  finding(Cause::PageDamaged, "its header says that it unpacks to ", Counted{claimed, "byte"},
                          ", but it unpacks cleanly to ", *size + levels, ". Salvage reads those, and no value is lost")
                      .at(frame.bytes));
}

Page decodeWhole(const MendedPage& mended, const Leaf& leaf, std::shared_ptr<const Values> dictionary) {
  Output copy;
  copy += mended.bytes.view();
  if (mended.frame.isDictionary()) {
    auto values = std::make_shared<const Values>(decodeDictionary(leaf, mended.frame, std::move(copy)));
    return {.entries = values->count, .valueCount = values->count, .values = values};
  }
  Page page = decodeDataPage(leaf, mended.frame, std::move(copy));
  if (page.isIndexed) attachDictionary(page, dictionary ? std::move(dictionary) : std::make_shared<const Values>());
  return page;
}

}  // namespace

std::optional<MendedPage> mendPage(const PageFrame& frame, Bytes body, Codec codec) {
  const uint32_t syndrome = frame.header.crc ? static_cast<uint32_t>(*frame.header.crc) ^ crc32Of(body) : 0;
  std::optional<MendedPage> mended =
      syndrome != 0 ? mendBit(frame, body, codec, syndrome) : mendSize(frame, body, codec);
  if (mended) mended->fault.advising("Repair the file, so that other readers can read this page too.");
  return mended;
}

bool isBorneOut(const MendedPage& page, const Chunk& chunk, std::shared_ptr<const Values> dictionary) {
  const Leaf& leaf = chunk.leaf();
  const Result<Page> decoded = attempt([&] { return decodeWhole(page, leaf, std::move(dictionary)); });
  if (!decoded || !decoded->isExact) return false;
  const auto holds = [&](const Bounds& bounds) {
    return !bounds.min || liesWithin(leaf.type, *decoded, *bounds.min, *bounds.max);
  };
  const Statistics* statistics = statisticsOf(page.frame);
  const Bounds own = statistics ? boundsOf(chunk, *statistics) : Bounds{};
  const bool nullsAgree =
      !own.nulls || leaf.maxRepetition > 0 || std::cmp_equal(*own.nulls, decoded->entries - decoded->valueCount);
  return nullsAgree && holds(own) && holds(boundsOf(chunk));
}

}  // namespace floorplan
