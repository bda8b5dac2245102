#include "encoding/plain.h"

#include "base/byte_reader.h"
#include "encoding/bit_packing.h"

namespace floorplan {
namespace {

[[gnu::noinline]] void findByteArrays(ByteReader& reader, Values& values) {
  if (values.count > reader.rest().size() / 4) reader.take(uint64_t{values.count} * 4);
  values.gap = 4;
  values.starts.resize(values.count + 1);
  for (size_t i = 0;; ++i) {
    values.starts[i] = static_cast<uint32_t>(values.storage.size() - reader.rest().size() + 4);
    if (i == values.count) return;
    reader.take(reader.read<uint32_t>());
  }
}

template <size_t Width>
void interleave(const char* __restrict streams, size_t count, char* __restrict out) {
  for (size_t i = 0; i < count; ++i) {
    for (size_t b = 0; b < Width; ++b) out[(i * Width) + b] = streams[(b * count) + i];
  }
}

}  // namespace

Values decodePlain(Output page, size_t offset, uint32_t width, size_t count, Bytes& leftOver) {
  Values values;
  values.width = width;
  values.count = count;
  values.first = offset;
  values.storage = std::move(page);
  ByteReader reader(values.storage.view().substr(offset), "PLAIN values");
  if (width > 0) {
    reader.take(uint64_t{count} * width);
  } else {
    findByteArrays(reader, values);
  }
  leftOver = reader.rest();
  return values;
}

Values decodePlainBooleans(Bytes encoded, size_t count) {
  ByteReader(encoded, "PLAIN booleans").take(packedSize(count, 1));
  Values values(1);
  values.count = count;
  unpackBits(encoded, 1, count, unsignedData(values.storage.extend(count)));
  return values;
}

Values decodeByteStreamSplit(Bytes encoded, uint32_t width, size_t count) {
  if (width == 0 || encoded.size() != uint64_t{count} * width) {
    fail(Cause::PageDamaged, "expected ", uint64_t{count} * width, " bytes of BYTE_STREAM_SPLIT, found ",
         encoded.size());
  }
  Values values(width);
  values.count = count;
  char* out = values.storage.extend(encoded.size());
  if (width == 4) {
    interleave<4>(encoded.data(), count, out);
  } else if (width == 8) {
    interleave<8>(encoded.data(), count, out);
  } else {
    for (size_t b = 0; b < width; ++b) {
      for (size_t i = 0; i < count; ++i) out[(i * width) + b] = encoded[(b * count) + i];
    }
  }
  return values;
}

}  // namespace floorplan
