#include "salvage/page_trial.h"

#include "base/limits.h"

namespace floorplan {

Task<> PageTrial::unpack(size_t page) {
  if (std::exchange(current_, page) == page) co_return;
  co_await yieldToHost();
  unpacked_.reset();
  const Range bytes = pages_[page].bytes;
  if (bytes.size() > limits::kPageBytes) co_return;
  const SharedBytes stored = co_await input_.from(bytes.start, bytes.size(), bytes.start + (256 * kKiB));
  auto frame = parsePageHeader(stored, bytes.start);
  if (!frame) co_return;
  frame_ = std::move(*frame);
  const Bytes body = stored.slice(frame_.body - bytes.start, bytes.end - frame_.body).view;
  using enum Codec;
  for (const Codec codec :
       {lastCodec_ == Uncompressed ? Snappy : lastCodec_, Zstd, Gzip, Snappy, Uncompressed, Lz4Raw, Lz4, Brotli}) {
    Result<Output> unpacked = attempt([&] { return unpackPage(frame_, body, {.codec = codec}); });
    if (!unpacked) continue;
    if (codec == Uncompressed || unpacked->view() != body) codecs_[page] = lastCodec_ = codec;
    unpacked_ = std::move(*unpacked);
    co_return;
  }
}

Page PageTrial::decode(const Leaf& leaf) const {
  Output copy;
  copy += unpacked_->view();
  if (!frame_.isDictionary()) return decodeDataPage(leaf, frame_, std::move(copy));
  auto values = std::make_shared<const Values>(decodeDictionary(leaf, frame_, std::move(copy)));
  const size_t size = values->width > 0 ? values->count * values->width : values->starts[values->count] - values->gap;
  return {.valueCount = values->count, .values = values, .isExact = size == unpacked_->size()};
}

Task<std::optional<Page>> PageTrial::decodeAs(size_t page, const Leaf& leaf) {
  co_await unpack(page);
  if (!unpacked_) co_return std::nullopt;
  if (frame_.isV2() && frame_.header.dataPageHeaderV2->repetitionLevelsByteLength > 0 && leaf.maxRepetition == 0)
    co_return std::nullopt;
  Result<Page> decoded = attempt([&] { return decode(leaf); });
  // Any bytes at all are PLAIN booleans, if there are enough of them.
  const bool isPlainBoolean = leaf.type.kind == Kind::Boolean && frame_.encoding() != Encoding::Rle;
  const bool fits =
      decoded && !(isPlainBoolean && (frame_.isDictionary() || unpacked_->size() > (decoded->entries / 3) + 64));
  co_return fits ? std::optional(std::move(*decoded)) : std::nullopt;
}

Task<std::optional<int64_t>> PageTrial::rowsAs(size_t page, const Leaf& leaf) {
  if (const auto known = rows_.find({page, &leaf}); known != rows_.end()) co_return known->second;
  const std::optional<Page> decoded = co_await decodeAs(page, leaf);
  co_return rows_[{page, &leaf}] = decoded ? std::optional(static_cast<int64_t>(decoded->rows)) : std::nullopt;
}

Task<Codec> PageTrial::codecOf(size_t first, size_t last) {
  for (size_t page = first; page < last; ++page) {
    if (const auto known = codecs_.lower_bound(first); known != codecs_.end() && known->first < last)
      co_return known->second;
    co_await unpack(page);
  }
  co_return lastCodec_;
}

}  // namespace floorplan
