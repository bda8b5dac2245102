#include <bit>

#include "base/byte_reader.h"
#include "base/limits.h"
#include "base/simd.h"
#include "column/page.h"
#include "column/page_checks.h"
#include "encoding/bit_packing.h"
#include "encoding/delta.h"
#include "encoding/hybrid.h"
#include "encoding/plain.h"

namespace floorplan {
namespace {

size_t checkedCount(const PageFrame& frame) {
  if (frame.valueCount() > limits::kValuesInPage) {
    fail(Cause::TooLarge, "it claims ", frame.valueCount(), " values; the limit is ", limits::kValuesInPage);
  }
  return static_cast<size_t>(frame.valueCount());
}

Encoding repetitionEncoding(const PageFrame& frame) {
  return frame.isV2() ? Encoding::Rle : frame.header.dataPageHeader->repetitionLevelEncoding;
}

Encoding definitionEncoding(const PageFrame& frame) {
  return frame.isV2() ? Encoding::Rle : frame.header.dataPageHeader->definitionLevelEncoding;
}

Bytes takeLevels(ByteReader& reader, Encoding encoding, uint8_t maxLevel, size_t count) {
  if (maxLevel == 0 || (count == 0 && reader.rest().empty())) return {};
  if (encoding == Encoding::Rle) return reader.take(reader.read<uint32_t>());
  if (encoding == Encoding::BitPacked) return reader.take(packedSize(count, std::bit_width(maxLevel)));
  fail(Cause::PageDamaged, "expected levels in RLE or BIT_PACKED, found ", encoding);
}

/// Returns whether the bytes held just `count` levels.
[[gnu::noinline]] bool decodeLevels(Bytes encoded, Encoding encoding, uint8_t maxLevel, size_t count,
                                    Buffer<uint8_t>& levels) {
  const int width = std::bit_width(maxLevel);
  bool isExact = true;
  if (encoding == Encoding::Rle) {
    isExact = decodeHybrid(encoded, width, count, levels, "levels");
  } else {
    unpackLegacyLevels(encoded, width, count, levels.extend(count));
  }
  checkLevels(levels, maxLevel);
  return isExact;
}

uint64_t levelAt(Bytes run, uint64_t index, int width) {
  const Bytes from = run.substr(static_cast<size_t>(index * width / 8), 2);
  return ByteReader(from, "levels").readUnsigned(from.size()) >> (index * width % 8) & ((1U << width) - 1);
}

/// The runs must fill their bytes to the last, and hold nothing but zeros after `count` levels.
void checkLevelsFill(Bytes encoded, uint8_t maxLevel, size_t count) {
  const int width = std::bit_width(maxLevel);
  ByteReader reader(encoded, "levels");
  for (uint64_t done = 0; done < count && !encoded.empty();) {
    const uint64_t header = reader.readVarint();
    const bool isPacked = (header & 1) != 0;
    const uint64_t length = std::min<uint64_t>(header >> 1, UINT32_MAX) * (isPacked ? 8 : 1);
    const Bytes run = reader.take(packedSize(isPacked ? length : 1, width));
    if (done + length > count && levelAt(run, isPacked ? count - done : 0, width) != 0)
      fail(Cause::PageDamaged, "expected ", count, " levels, found more");
    done += length;
  }
  if (!reader.rest().empty())
    fail(Cause::PageDamaged, "expected its levels to end, found ", reader.rest().size(), " bytes more");
}

/// A checksum leaves out the header, where two faults would still decode. A count that is too low cuts the last list
/// short. A wrong length of a V2 page's levels shifts its values, if there is no codec to notice.
void checkHeaderAgainstLevels(const Leaf& leaf, const PageFrame& frame, const PageSections& sections) {
  const bool mayShift = frame.isV2() && frame.header.compressedPageSize == frame.header.uncompressedPageSize;
  if (mayShift || (leaf.maxRepetition > 0 && repetitionEncoding(frame) == Encoding::Rle))
    checkLevelsFill(sections.repetitions, leaf.maxRepetition, checkedCount(frame));
  if (mayShift) checkLevelsFill(sections.definitions, leaf.maxDefinition, checkedCount(frame));
}

void decodeRepetitions(Page& page, const Leaf& leaf, const PageFrame& frame, Bytes encoded) {
  page.rows = page.entries;
  if (leaf.maxRepetition == 0) return;
  page.isExact &= decodeLevels(encoded, repetitionEncoding(frame), leaf.maxRepetition, page.entries, page.repetitions);
  page.rows = simd::countEqual(page.repetitions.data(), page.entries, 0);
}

void decodeDefinitions(Page& page, const Leaf& leaf, const PageFrame& frame, Bytes encoded) {
  page.valueCount = page.entries;
  const Encoding encoding = definitionEncoding(frame);
  if (leaf.maxDefinition == 0 ||
      (encoding == Encoding::Rle && isSingleRun(encoded, page.entries, leaf.maxDefinition))) {
    return;
  }
  page.isExact &= decodeLevels(encoded, encoding, leaf.maxDefinition, page.entries, page.definitions);
  page.valueCount = simd::countEqual(page.definitions.data(), page.entries, leaf.maxDefinition);
  if (page.valueCount == page.entries) page.definitions = {};
}

void decodeIndices(Page& page, Bytes encoded) {
  ByteReader reader(encoded, "dictionary indices");
  const int width = checkedIndexWidth(reader.read<uint8_t>());
  page.isExact &= decodeHybrid(reader.rest(), width, page.valueCount, page.indices, "dictionary indices");
  markIndexed(page);
}

Values decodeRleBooleans(Bytes encoded, size_t count, bool& isExact) {
  ByteReader reader(encoded, "RLE booleans");
  Buffer<uint8_t> bits;
  isExact &= decodeLevels(reader.take(reader.read<uint32_t>()), Encoding::Rle, 1, count, bits);
  Values values(1);
  values.count = count;
  values.storage += bits.view();
  return values;
}

Values decodePlainValues(const ValueType& type, Output unpacked, Bytes encoded, size_t count, bool& isExact) {
  if (type.physical == PhysicalType::Boolean) {
    isExact &= encoded.size() == packedSize(count, 1);
    return decodePlainBooleans(encoded, count);
  }
  Bytes leftOver;
  const size_t offset = unpacked.size() - encoded.size();
  Values values = decodePlain(std::move(unpacked), offset, type.width, count, leftOver);
  checkPadding(leftOver, static_cast<int64_t>(count));
  isExact &= leftOver.empty();
  return values;
}

[[gnu::noinline]] Values decodeValues(Page& page, const ValueType& type, Encoding encoding, Output unpacked,
                                      Bytes encoded) {
  using enum PhysicalType;
  const size_t count = page.valueCount;
  const auto isFor = [&](auto... types) { return ((type.physical == types) || ...); };
  if (encoding == Encoding::Plain) return decodePlainValues(type, std::move(unpacked), encoded, count, page.isExact);
  if (encoding == Encoding::Rle && isFor(Boolean)) return decodeRleBooleans(encoded, count, page.isExact);
  if (encoding == Encoding::DeltaBinaryPacked && isFor(Int32, Int64))
    return decodeDeltaIntegers(encoded, type.width, count);
  if (encoding == Encoding::DeltaLengthByteArray && isFor(ByteArray)) return decodeDeltaLengths(encoded, count);
  if (encoding == Encoding::DeltaByteArray && isFor(ByteArray, FixedLenByteArray)) {
    return decodeDeltaStrings(encoded, type.width, count);
  }
  if (encoding == Encoding::ByteStreamSplit && !isFor(Boolean, ByteArray)) {
    return decodeByteStreamSplit(encoded, type.width, count);
  }
  if (encoding >= Encoding::Alp)
    fail(Cause::Unsupported, "it uses encoding ", encoding, ", which Floorplan does not read");
  fail(Cause::PageDamaged, "expected an encoding of ", type.physical, ", found ", encoding);
}

}  // namespace

PageSections splitPage(const Leaf& leaf, const PageFrame& frame, Bytes unpacked) {
  ByteReader reader(unpacked, "levels");
  PageSections sections;
  if (frame.isV2()) {
    sections.repetitions = reader.take(frame.header.dataPageHeaderV2->repetitionLevelsByteLength);
    sections.definitions = reader.take(frame.header.dataPageHeaderV2->definitionLevelsByteLength);
  } else {
    sections.repetitions = takeLevels(reader, repetitionEncoding(frame), leaf.maxRepetition, checkedCount(frame));
    sections.definitions = takeLevels(reader, definitionEncoding(frame), leaf.maxDefinition, checkedCount(frame));
  }
  sections.values = reader.rest();
  return sections;
}

[[gnu::noinline]] Page decodeDataPage(const Leaf& leaf, const PageFrame& frame, Output unpacked) {
  Page page{.entries = checkedCount(frame), .maxDefinition = leaf.maxDefinition};
  const PageSections sections = splitPage(leaf, frame, unpacked.view());
  if (frame.header.crc) checkHeaderAgainstLevels(leaf, frame, sections);
  decodeRepetitions(page, leaf, frame, sections.repetitions);
  decodeDefinitions(page, leaf, frame, sections.definitions);
  if (frame.isV2()) checkNullCount(leaf, frame, static_cast<int64_t>(page.entries - page.valueCount));
  if (page.valueCount == 0 && (sections.values.empty() || frame.encoding() != Encoding::Plain)) {
    page.values = std::make_shared<const Values>(leaf.type.width);
  } else if (usesDictionary(frame.encoding())) {
    decodeIndices(page, sections.values);
  } else {
    page.values = std::make_shared<const Values>(
        decodeValues(page, leaf.type, frame.encoding(), std::move(unpacked), sections.values));
  }
  return page;
}

Values decodeDictionary(const Leaf& leaf, const PageFrame& frame, Output unpacked) {
  if (frame.encoding() != Encoding::Plain && !usesDictionary(frame.encoding())) {
    fail(Cause::PageDamaged, "expected a PLAIN dictionary, found ", frame.encoding());
  }
  bool isExact = true;
  const Bytes encoded = unpacked.view();
  return decodePlainValues(leaf.type, std::move(unpacked), encoded, checkedCount(frame), isExact);
}

void attachDictionary(Page& page, std::shared_ptr<const Values> dictionary) {
  checkIndices(page, dictionary->count);
  page.values = std::move(dictionary);
}

size_t countRows(const Leaf& leaf, const PageFrame& frame, Bytes unpacked) {
  Page page{.entries = checkedCount(frame)};
  decodeRepetitions(page, leaf, frame, splitPage(leaf, frame, unpacked).repetitions);
  return page.rows;
}

}  // namespace floorplan
