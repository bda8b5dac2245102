#include "format/page_header.h"

#include "base/limits.h"

namespace floorplan {
namespace {

// pyarrow puts up to 4 KiB each of minimum and maximum in a header, and a read this small costs no more than a smaller.
constexpr int64_t kUsualHeaderSize = 9 * kKiB;

bool isConsistent(const DataPageHeaderV2& v2, const PageHeader& header) {
  const int64_t levels = int64_t{v2.definitionLevelsByteLength} + v2.repetitionLevelsByteLength;
  return v2.numNulls >= 0 && v2.numRows >= 0 && v2.definitionLevelsByteLength >= 0 &&
         v2.repetitionLevelsByteLength >= 0 &&
         levels <= std::min(header.compressedPageSize, header.uncompressedPageSize);
}

bool isConsistent(const PageHeader& header) {
  if (header.compressedPageSize < 0 || header.uncompressedPageSize < 0) return false;
  switch (header.type) {
    case PageType::DataPage: return header.dataPageHeader.has_value();
    case PageType::DictionaryPage: return header.dictionaryPageHeader.has_value();
    case PageType::DataPageV2: return header.dataPageHeaderV2 && isConsistent(*header.dataPageHeaderV2, header);
    case PageType::IndexPage: return !header.dataPageHeader && !header.dictionaryPageHeader && !header.dataPageHeaderV2;
    default: return false;
  }
}

std::expected<SharedBytes, NoHeader> decryptHeader(Bytes bytes, PageOrdinal ordinal) {
  const int64_t size = moduleSize(bytes);
  if (size == 0 || std::cmp_greater(size, bytes.size())) {
    return std::unexpected(NoHeader{"bytes that end inside it", size <= limits::kPageHeaderBytes});
  }
  // The footer does not reliably say whether a chunk starts with a dictionary, and authentication does.
  std::optional<Output> plain;
  if (ordinal.dataPages == 0) plain = ordinal.cipher->open(Module::DictionaryPageHeader, bytes);
  if (!plain) plain = ordinal.cipher->open(Module::DataPageHeader, bytes, ordinal.dataPages);
  if (!plain) return std::unexpected(NoHeader{"bytes that fail authentication"});
  return share(std::move(*plain));
}

/// Every writer starts with the type and then the uncompressed size, both as 32-bit fields.
bool startsLikeHeader(Bytes bytes) {
  return bytes.size() >= 3 && bytes[0] == 0x15 && (byteAt(bytes, 1) & ~6U) == 0 && bytes[2] == 0x15;
}

}  // namespace

PageFrame PageFrame::withoutStatistics() const {
  PageFrame frame{header, bytes, body, isIrregular, hasZeroChecksum};
  if (frame.header.dataPageHeader) frame.header.dataPageHeader->statistics.reset();
  if (frame.header.dataPageHeaderV2) frame.header.dataPageHeaderV2->statistics.reset();
  return frame;
}

int32_t PageFrame::valueCount() const {
  if (isDictionary()) return header.dictionaryPageHeader->numValues;
  return isV2() ? header.dataPageHeaderV2->numValues : isData() ? header.dataPageHeader->numValues : 0;
}

int32_t PageFrame::levelsSize() const {
  if (!isV2()) return 0;
  return header.dataPageHeaderV2->repetitionLevelsByteLength + header.dataPageHeaderV2->definitionLevelsByteLength;
}

Encoding PageFrame::encoding() const {
  if (isDictionary()) return header.dictionaryPageHeader->encoding;
  return isV2() ? header.dataPageHeaderV2->encoding : isData() ? header.dataPageHeader->encoding : Encoding::Plain;
}

std::expected<PageFrame, NoHeader> parsePageHeader(const SharedBytes& bytes, int64_t offset, PageOrdinal ordinal) {
  const std::expected<SharedBytes, NoHeader> plain = ordinal.cipher ? decryptHeader(bytes.view, ordinal) : bytes;
  if (!plain) return std::unexpected(plain.error());
  PageFrame frame{.owner = plain->owner};
  const thrift::Outcome outcome = thrift::parse(plain->view, frame.header);
  if (!outcome) {
    return std::unexpected(NoHeader{message(HexSample{bytes.view}), outcome.ranOut && !ordinal.cipher});
  }
  if (!isConsistent(frame.header) || frame.valueCount() < 0) {
    return std::unexpected(NoHeader{"one whose type and sizes contradict each other"});
  }
  frame.isIrregular = outcome.metOddWidth;
  frame.hasZeroChecksum = frame.header.crc == 0 && frame.header.compressedPageSize > 0;
  if (frame.hasZeroChecksum) frame.header.crc.reset();
  frame.body = offset + (ordinal.cipher ? moduleSize(bytes.view) : static_cast<int64_t>(outcome.size));
  frame.bytes = {offset, frame.body + frame.header.compressedPageSize};
  return frame;
}

Task<std::expected<PageFrame, NoHeader>> readPageHeader(ReadAhead& input, int64_t offset, int64_t until,
                                                        PageOrdinal ordinal) {
  for (int64_t atLeast = 1;;) {
    const SharedBytes bytes = co_await input.from(offset, atLeast, std::max(until, offset + kUsualHeaderSize));
    auto frame = parsePageHeader(bytes, offset, ordinal);
    const bool mayBeLonger = bytes.size() >= atLeast && bytes.size() < limits::kPageHeaderBytes &&
                             (ordinal.cipher || bytes.size() < 3 || startsLikeHeader(bytes.view));
    if (frame || !frame.error().ranOut || !mayBeLonger) co_return frame;
    atLeast = std::max(bytes.size() * 4, kUsualHeaderSize);
  }
}

Task<std::optional<PageFrame>> findPageHeader(ReadAhead& input, Range range, int64_t limit) {
  for (int64_t at = range.start; at < range.end;) {
    co_await yieldToHost();
    const SharedBytes bytes = co_await input.from(at, 3, std::min(at + (512 * kKiB), limit));
    if (bytes.size() < 3) break;
    size_t i = 0;
    while ((i = bytes.view.find('\x15', i)) != Bytes::npos && !startsLikeHeader(bytes.view.substr(i))) ++i;
    at += i == Bytes::npos ? bytes.size() - 2 : static_cast<int64_t>(i);
    if (i == Bytes::npos || at >= range.end) continue;
    auto frame = co_await readPageHeader(input, at, at);
    if (frame && frame->bytes.end <= limit && frame->header.type != PageType::IndexPage) co_return std::move(*frame);
    ++at;
  }
  co_return std::nullopt;
}

}  // namespace floorplan
