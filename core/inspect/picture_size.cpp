#include "inspect/picture_size.h"

#include <cstdlib>

#include "base/byte_reader.h"
#include "column/media_type.h"

namespace floorplan {
namespace {

/// Fails where the bytes run out.
int64_t littleEndian(Bytes bytes, size_t at, size_t size) {
  ByteReader reader(bytes, "a picture");
  reader.take(at);
  return static_cast<int64_t>(reader.readUnsigned(size));
}

int64_t bigEndian(Bytes bytes, size_t at, size_t size) {
  return static_cast<int64_t>(std::byteswap(static_cast<uint64_t>(littleEndian(bytes, at, size))) >> (64 - (8 * size)));
}

/// Follows the segments to the first that starts a frame. An embedded thumbnail is inside one, and so is stepped over.
PictureSize jpegSize(Bytes bytes) {
  for (size_t at = 2;;) {
    const int64_t marker = bigEndian(bytes, at, 2);
    const bool isSegment = marker >= 0xFFC0 && marker < 0xFFFF;
    const bool startsFrame = isSegment && marker <= 0xFFCF && marker != 0xFFC4 && marker != 0xFFC8 && marker != 0xFFCC;
    if (startsFrame) return {bigEndian(bytes, at + 7, 2), bigEndian(bytes, at + 5, 2)};
    at += isSegment ? 2 + static_cast<size_t>(bigEndian(bytes, at + 2, 2)) : 1;
  }
}

PictureSize webpSize(Bytes bytes) {
  constexpr int64_t kMask = (1 << 14) - 1;
  const Bytes chunk = bytes.substr(12, 4);
  if (chunk == "VP8X") return {littleEndian(bytes, 24, 3) + 1, littleEndian(bytes, 27, 3) + 1};
  if (chunk != "VP8L") return {littleEndian(bytes, 26, 2) & kMask, littleEndian(bytes, 28, 2) & kMask};
  const int64_t both = littleEndian(bytes, 21, 4);
  return {(both & kMask) + 1, ((both >> 14) & kMask) + 1};
}

/// The largest of the sizes in its header, which lists those of tiles and thumbnails too.
PictureSize avifSize(Bytes bytes) {
  const Bytes header = bytes.substr(0, bytes.find("mdat"));
  PictureSize largest;
  for (size_t at = header.find("ispe"); at != Bytes::npos; at = header.find("ispe", at + 1)) {
    largest.width = std::max(largest.width, bigEndian(bytes, at + 8, 4));
    largest.height = std::max(largest.height, bigEndian(bytes, at + 12, 4));
  }
  return largest;
}

PictureSize bmpSize(Bytes bytes) {
  constexpr int64_t kOldestHeader = 12;
  if (littleEndian(bytes, 14, 4) == kOldestHeader) return {littleEndian(bytes, 18, 2), littleEndian(bytes, 20, 2)};
  // A negative height means that the top row comes first.
  return {littleEndian(bytes, 18, 4), std::abs(int64_t{static_cast<int32_t>(littleEndian(bytes, 22, 4))})};
}

PictureSize sizeOf(Bytes format, Bytes bytes) {
  if (format == "PNG") return {bigEndian(bytes, 16, 4), bigEndian(bytes, 20, 4)};
  if (format == "GIF") return {littleEndian(bytes, 6, 2), littleEndian(bytes, 8, 2)};
  if (format == "JPEG") return jpegSize(bytes);
  if (format == "WebP") return webpSize(bytes);
  if (format == "AVIF") return avifSize(bytes);
  return format == "BMP" ? bmpSize(bytes) : PictureSize{};
}

}  // namespace

std::optional<PictureSize> pictureSizeOf(Bytes bytes) {
  const std::optional<MediaType> type = mediaTypeOf(bytes);
  if (!type) return std::nullopt;
  const Result<PictureSize> size = attempt([&] { return sizeOf(type->name, bytes); });
  return size && size->width > 0 && size->height > 0 ? std::optional(*size) : std::nullopt;
}

}  // namespace floorplan
