#include "scan/page_deviation.h"

namespace floorplan {
namespace {

std::optional<Deviation> deviationOfCodec(Codec codec, const PageFrame& frame, Bytes body) {
  const bool saysStored = frame.isV2() && frame.header.dataPageHeaderV2->isCompressed == false;
  if (saysStored && frame.header.compressedPageSize != frame.header.uncompressedPageSize)
    return Deviation{"its pages say that they are not compressed, and are", true};
  const Bytes compressed = body.substr(frame.levelsSize());
  if (codec == Codec::Lz4 && compressed.starts_with("\x04\x22\x4d\x18"))
    return Deviation{"its pages are in LZ4's frame format, which is not Parquet's", true};
  if (codec == Codec::Lz4 || codec == Codec::Lzo) return Deviation{"its codec is one that few readers have"};
  if (codec == Codec::Uncompressed || saysStored) return std::nullopt;
  if (compressed.empty()) return Deviation{"a page has no bytes where its codec's stream belongs"};
  if (codec == Codec::Gzip && !compressed.starts_with("\x1f\x8b"))
    return Deviation{"its pages are in zlib's format, not gzip's", true};
  return std::nullopt;
}

std::optional<Deviation> deviationOfEncoding(const Leaf& leaf, const PageFrame& frame, Bytes unpacked) {
  using enum Encoding;
  if (!frame.isData()) return std::nullopt;
  if (frame.valueCount() == 0) return Deviation{"a page has no values"};
  const Result<PageSections> sections = attempt([&] { return splitPage(leaf, frame, unpacked); });
  if (!sections) return std::nullopt;
  const Encoding encoding = frame.encoding();
  if (sections->values.empty() &&
      (encoding == DeltaBinaryPacked || encoding == DeltaLengthByteArray || encoding == DeltaByteArray))
    return Deviation{"a DELTA page of nulls lacks the header of its encoding", true};
  if (sections->values.empty() && encoding != Plain)
    return Deviation{"a page of nulls lacks the header of its encoding"};
  const bool hasIdleLevels = (leaf.maxRepetition == 0 && !sections->repetitions.empty()) ||
                             (leaf.maxDefinition == 0 && !sections->definitions.empty());
  if (hasIdleLevels) return Deviation{"a page has levels that its column does not"};
  if (!frame.isV2() && leaf.maxDefinition > 0 && frame.header.dataPageHeader->definitionLevelEncoding != Rle)
    return Deviation{"its levels are in the deprecated BIT_PACKED encoding"};
  if (encoding == ByteStreamSplit && leaf.type.physical != PhysicalType::Float &&
      leaf.type.physical != PhysicalType::Double)
    return Deviation{"it uses BYTE_STREAM_SPLIT for a type that few readers take it for"};
  return std::nullopt;
}

}  // namespace

std::optional<Deviation> deviationOf(const Chunk& chunk, const PageFrame& frame, Bytes body, Bytes unpacked) {
  const std::optional<Deviation> ofEncoding = deviationOfEncoding(chunk.leaf(), frame, unpacked);
  if (chunk.cipher || (ofEncoding && ofEncoding->isRefused)) return ofEncoding;
  const std::optional<Deviation> ofCodec = deviationOfCodec(chunk.meta.codec, frame, body);
  return ofCodec ? ofCodec : ofEncoding;
}

}  // namespace floorplan
