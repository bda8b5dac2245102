#include "column/dictionary_start.h"

#include <zstd.h>

namespace floorplan {

std::optional<Values> decodeDictionaryStart(const Leaf& leaf, const PageFrame& frame, Bytes body, Codec codec,
                                            size_t count) {
  const uint64_t width = leaf.type.kind == Kind::Boolean ? 0 : leaf.type.width;
  const bool isPlain =
      frame.isDictionary() && (frame.encoding() == Encoding::Plain || usesDictionary(frame.encoding()));
  const bool isRegular =
      isPlain && width > 0 && std::cmp_equal(width * frame.valueCount(), frame.header.uncompressedPageSize);
  // Only zstd is slow enough for this to pay, and it works in blocks of 128 KiB.
  const uint64_t size = count * width;
  const bool savesMuch =
      size < kMiB && std::cmp_less(2 * (size + ZSTD_BLOCKSIZE_MAX), frame.header.uncompressedPageSize);
  if (codec != Codec::Zstd || frame.header.crc || !isRegular || !savesMuch) return std::nullopt;

  Values values(leaf.type.width);
  values.count = count;
  const std::unique_ptr<ZSTD_DStream, size_t (*)(ZSTD_DStream*)> stream(ZSTD_createDStream(), ZSTD_freeDStream);
  ZSTD_inBuffer from{body.data(), body.size(), 0};
  ZSTD_outBuffer to{values.storage.extend(size), static_cast<size_t>(size), 0};
  if (ZSTD_isError(ZSTD_decompressStream(stream.get(), &to, &from)) || to.pos < to.size) return std::nullopt;
  return values;
}

}  // namespace floorplan
