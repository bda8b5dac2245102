#include "base/text.h"
#include "column/media_type.h"
#include "fuzz/targets/targets.h"
#include "inspect/picture_size.h"
#include "support/fixtures.h"

namespace floorplan::test {
namespace {

void fuzzMedia(Bytes input) {
  const std::optional<MediaType> type = mediaTypeOf(input);
  const std::optional<PictureSize> size = pictureSizeOf(input);
  promise(!size || (type && type->isPicture()), "only a picture has a size");
  promise(!size || (size->width > 0 && size->height > 0), "a size is above zero");
}

Strings mediaSeeds() {
  Strings seeds;
  for (const auto& row : expectedRows("pictures/pyarrow.parquet")) {
    if (const auto bytes = floorplan::fromHex(Bytes(row.back()).substr(2))) seeds.push_back(*bytes);
  }
  return seeds;
}

}  // namespace

FuzzTarget mediaTarget() { return {"media", fuzzMedia, mediaSeeds}; }

}  // namespace floorplan::test
