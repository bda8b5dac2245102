#include "scan/chunk_input.h"

#include <algorithm>

#include "base/limits.h"
#include "column/page_stream.h"
#include "scan/page_mending.h"

namespace floorplan {
namespace {

/// Codecs store what they cannot compress as it is, so a hole in such a page decodes. They skip ahead through such
/// data, and may miss a few zeros, but Snappy, LZ4 and zstd never miss very many.
bool hidesHole(Codec codec, const PageFrame& frame, Bytes body, Bytes unpacked) {
  constexpr size_t kDiskBlock = 4 * kKiB;
  const DataPageHeaderV2 v2 = frame.isV2() ? *frame.header.dataPageHeaderV2 : DataPageHeaderV2{};
  const bool mayStoreZeros = codec == Codec::Uncompressed || codec == Codec::Gzip || codec == Codec::Brotli;
  const size_t levels = v2.repetitionLevelsByteLength + v2.definitionLevelsByteLength;
  if (mayStoreZeros || frame.header.crc || v2.isCompressed == false || !hasZeroRun(body.substr(levels), kDiskBlock))
    return false;
  // A shorter run may be the codes of very regular data, which then unpacks to something else.
  if (codec != Codec::Snappy)
    return hasZeroRun(unpacked, kDiskBlock) || hasZeroRun(body.substr(levels), 4 * kDiskBlock);
  // Here the compressor itself can be asked whether it would have missed them.
  Output again;
  appendSnappy(again, unpacked.substr(levels));
  return levels + again.size() + (kDiskBlock / 2) < body.size();
}

bool mayBeOverwritten(const Chunk& chunk, const PageFrame& frame, Bytes body, Bytes following) {
  const bool verifiesItself = frame.header.crc || chunk.cipher || (chunk.meta.codec == Codec::Gzip && !frame.isV2());
  return !verifiesItself && following.size() == ChunkInput::kLookPast && body.ends_with(following[0]);
}

}  // namespace

ChunkInput::ChunkInput(Chunk chunk, GroupPlace place)
    : chunk_(std::move(chunk)),
      place_(std::move(place)),
      bytes_(chunk_.file->source()),
      headers_(chunk_.file->source(), bytes_, chunk_.bytes.within({0, chunk_.file->dataEnd()}), ordinal(0).cipher) {}

PageOrdinal ChunkInput::ordinal(size_t dataPages) const {
  return {chunk_.cipher ? &*chunk_.cipher : nullptr, static_cast<int>(dataPages)};
}

Task<Finding> ChunkInput::missingHeader(int64_t offset, NoHeader reason) {
  const Bytes found = (co_await bytes_.from(offset, kLookPast, offset)).view.substr(0, kLookPast);
  if (found.empty()) co_return finding(Cause::MetadataMismatch, "expected a page header, found the end of the file");
  if (allZero(found)) co_return finding(Cause::Zeroed, "expected a page header, found a run of zeros");
  co_return finding(Cause::PageDamaged, "expected a page header, found ", reason.found);
}

/// A checksum covers the body alone. One changed byte of the header can name another encoding that also decodes.
void ChunkInput::checkEncodingIsListed(const PageFrame& frame) const {
  const auto check = [&](Encoding used) {
    const auto isSame = [&](Encoding listed) {
      return listed == used || (usesDictionary(listed) && usesDictionary(used));
    };
    if (chunk_.meta.encodings.empty() || std::ranges::any_of(chunk_.meta.encodings, isSame)) return;
    fail(Cause::PageDamaged, "expected an encoding that the footer lists, found ", used);
  };
  if (!frame.header.crc || !frame.isData()) return;
  check(frame.encoding());
  if (frame.isV2()) return;
  const DataPageHeader& header = *frame.header.dataPageHeader;
  if (leaf().maxDefinition > 0 && header.definitionLevelEncoding != Encoding::Rle)
    check(header.definitionLevelEncoding);
  if (leaf().maxRepetition > 0 && header.repetitionLevelEncoding != Encoding::Rle)
    check(header.repetitionLevelEncoding);
}

/// Without a checksum, a page whose end was blanked may still decode, to wrong values. The sign of it is one repeated
/// byte that runs from the page's end on over the header that should follow.
Task<> ChunkInput::checkNotOverwritten(const PageFrame& frame, Bytes body, Bytes following) const {
  const char fill = body.back();
  const Bytes tail = body.substr(body.size() - std::min<size_t>(body.size(), fill == 0 ? 1 : 4));
  const auto isFill = [&](Bytes bytes) { return bytes.find_first_not_of(fill) == Bytes::npos; };
  if (!isFill(following) || !isFill(tail)) co_return;
  // Some writers pad a row group with zeros, up to a block boundary. Padding ends where the next structure starts.
  const int64_t next = frame.bytes.end >= chunk_.bytes.end ? chunk_.file->nextStructure(chunk_) : 0;
  if (next > frame.bytes.end && !isFill((co_await chunk_.file->source().read({next, next + 1})).view)) co_return;
  if (fill == 0) fail(Cause::Zeroed, "a run of zeros starts inside it and covers what follows");
  fail(Cause::PageDamaged, "a run of the byte ", HexSample{tail.substr(0, 1)},
       " starts inside it and covers what follows");
}

Task<> ChunkInput::checkEnds(const PageFrame& frame) {
  checkEncodingIsListed(frame);
  const int64_t start = std::max(frame.body, frame.bytes.end - kLookPast);
  const SharedBytes stored = co_await bytes_.from(start, frame.bytes.end - start + kLookPast, start);
  const Bytes tail = stored.slice(0, frame.bytes.end - start).view;
  const Bytes following = stored.view.substr(tail.size(), kLookPast);
  if (mayBeOverwritten(chunk_, frame, tail, following)) co_await checkNotOverwritten(frame, tail, following);
}

/// Null if the page uses none, or if it cannot be had.
Task<std::shared_ptr<const Values>> ChunkInput::dictionaryBefore(const PageFrame& frame) {
  if (!frame.isData() || !usesDictionary(frame.encoding())) co_return nullptr;
  const auto first = co_await readPageHeader(bytes_, chunk_.bytes.start, chunk_.bytes.start);
  if (!first || !first->isDictionary()) co_return nullptr;
  Result<UnpackedPage> page = co_await attempt(unpack(first->bytes, 0));
  if (!page) co_return nullptr;
  Result<Values> values = attempt([&] { return decodeDictionary(leaf(), page->frame, std::move(page->bytes)); });
  co_return values ? std::make_shared<const Values>(std::move(*values)) : nullptr;
}

Task<std::optional<UnpackedPage>> ChunkInput::mend(const PageFrame& frame, Bytes body) {
  std::optional<MendedPage> page = mendPage(frame, body, chunk_.meta.codec);
  if (!page || !isBorneOut(*page, chunk_, co_await dictionaryBefore(frame))) co_return std::nullopt;
  mended_.emplace(frame.bytes.start, page->fault);
  co_return UnpackedPage{std::move(page->frame), std::move(page->bytes)};
}

Task<UnpackedPage> ChunkInput::unpack(Range bytes, size_t dataPages) {
  if (auto aside = setAside_.extract(bytes.start)) co_return std::move(aside.mapped());
  if (bytes.size() > limits::kPageBytes + limits::kPageHeaderBytes) {
    fail(Cause::TooLarge, "it takes ", ByteSize{bytes.size()}, "; the limit is ", ByteSize{limits::kPageBytes});
  }
  const SharedBytes stored = co_await bytes_.from(bytes.start, bytes.size() + kLookPast, bytes.end);
  auto frame = parsePageHeader(stored, bytes.start, ordinal(dataPages));
  if (!frame) fail(co_await missingHeader(bytes.start, frame.error()));
  if (frame->bytes != bytes || stored.size() < bytes.size()) {
    fail(Cause::PageDamaged, "expected a page of ", bytes.size(), " bytes, found one of ", frame->bytes.size());
  }
  const Bytes body = stored.slice(frame->body - bytes.start, bytes.end - frame->body).view;
  checkEncodingIsListed(*frame);
  const Bytes following = stored.slice(bytes.size(), kLookPast).view;
  if (mayBeOverwritten(chunk_, *frame, body, following)) co_await checkNotOverwritten(*frame, body, following);
  Result<Output> unpacked = attempt([&] { return unpackPage(*frame, body, {chunk_.meta.codec, ordinal(dataPages)}); });
  // In a page that fails, a much shorter run of zeros is the likely reason.
  const bool isZeroed = unpacked ? hidesHole(chunk_.meta.codec, *frame, body, unpacked->view())
                                 : unpacked.error().cause == Cause::PageDamaged &&
                                       chunk_.meta.codec != Codec::Uncompressed && hasZeroRun(body, 256);
  if (isZeroed) fail(Cause::Zeroed, "a run of zeros lies inside its compressed data");
  if (!unpacked && mayMend_ && !chunk_.cipher && unpacked.error().isDamage()) {
    if (std::optional<UnpackedPage> mended = co_await mend(*frame, body)) co_return std::move(*mended);
  }
  if (!unpacked) fail(unpacked.error());
  if (mayMend_ && !(deviation_ && deviation_->isRefused)) {
    if (const auto found = deviationOf(chunk_, *frame, body, unpacked->view())) deviation_ = found;
  }
  co_return UnpackedPage{std::move(*frame), std::move(*unpacked)};
}

Loss ChunkInput::locate(Finding finding, Range bytes, std::optional<int> page, Range rows) const {
  const std::string which = page ? message("Page ", *page, " of column ") : "Column ";
  finding.message = message(which, leaf().path, " in row group ", chunk_.rowGroup, ", at byte ", bytes.start, ": ",
                            finding.message, ".");
  finding.page = page;
  finding.file = place_.file;
  if (!rows.empty()) finding.rows = place_.tableRows(rows.within({0, chunk_.rows()}));
  return std::make_shared<const Finding>(chunk_.place(finding.at(bytes)));
}

}  // namespace floorplan
