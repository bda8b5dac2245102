#include "base/limits.h"
#include "column/page.h"

namespace floorplan {
namespace {

void verifyChecksum(const PageFrame& frame, Bytes body) {
  if (!frame.header.crc) return;
  const uint32_t stored = std::byteswap(static_cast<uint32_t>(*frame.header.crc));
  const uint32_t found = std::byteswap(crc32Of(body));
  if (found != stored) {
    fail(Cause::PageChecksum, "expected checksum ", HexSample{bytesOf(stored)}, ", found ", HexSample{bytesOf(found)});
  }
}

Output decrypt(const PageFrame& frame, Bytes body, PageOrdinal ordinal) {
  const Module module = frame.isDictionary() ? Module::DictionaryPage : Module::DataPage;
  std::optional<Output> plain = ordinal.cipher->open(module, body, ordinal.dataPages);
  if (!plain) fail(Cause::PageChecksum, "expected bytes that pass authentication, as their header did, found others");
  return std::move(*plain);
}

}  // namespace

Output unpackPage(const PageFrame& frame, Bytes body, PageStorage storage) {
  verifyChecksum(frame, body);
  Output decrypted;
  if (storage.ordinal.cipher) body = (decrypted = decrypt(frame, body, storage.ordinal)).view();

  size_t levels = 0;
  if (frame.isV2()) {
    const DataPageHeaderV2& header = *frame.header.dataPageHeaderV2;
    levels = std::min<size_t>(header.repetitionLevelsByteLength + header.definitionLevelsByteLength, body.size());
    // Before version 3, Arrow said that V2 pages were not compressed, and compressed them.
    if (header.isCompressed == false && std::cmp_equal(body.size(), frame.header.uncompressedPageSize))
      storage.codec = Codec::Uncompressed;
  }
  const int64_t size = frame.header.uncompressedPageSize;
  checkUnpackedSize(storage.codec, body.substr(levels), size - static_cast<int64_t>(levels));
  if (size > limits::kPageBytes) {
    fail(Cause::TooLarge, "it unpacks to ", ByteSize{size}, "; the limit is ", ByteSize{limits::kPageBytes});
  }
  Output unpacked(size);
  body.copy(unpacked.data(), levels);
  decompress(storage.codec, body.substr(levels), std::span(unpacked).subspan(levels));
  return unpacked;
}

}  // namespace floorplan
