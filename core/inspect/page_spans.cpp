#include "inspect/page_spans.h"

#include <bit>

#include "encoding/bit_packing.h"
#include "inspect/page_list.h"

namespace floorplan {
namespace {

constexpr Bytes kRepetitions = "repetition levels";
constexpr Bytes kDefinitions = "definition levels";

class PageSpans {
 public:
  PageSpans(SpanWriter& spans, const Chunk& chunk, ReadAhead& input) : spans_(spans), chunk_(chunk), input_(input) {}

  Task<> addPage(Range bytes, int page, size_t dataPages) {
    if (!spans_.wants(bytes)) co_return spans_.skip(bytes);
    end_ = bytes.end;
    spans_.beginPage(bytes, page);
    const auto frame = co_await readPageHeader(input_, bytes.start, bytes.start, ordinalIn(chunk_, dataPages));
    if (!frame) {
      add(end_, "unaccounted", "bytes in which no page header parses");
    } else if (chunk_.cipher) {
      add(frame->body, "encrypted", "page header");
      add(end_, "encrypted", "page body");
    } else {
      co_await addHeader(*frame);
      co_await addBody(*frame);
    }
    spans_.endPage(bytes);
  }

 private:
  void add(int64_t end, Bytes kind, Bytes name, Bytes value = {}) {
    spans_.add(std::min(end, end_), kind, name, value);
  }

  Task<> addHeader(const PageFrame& frame) {
    const SharedBytes bytes = co_await input_.from(frame.bytes.start, frame.body - frame.bytes.start, frame.body);
    const auto header = ThriftNode::parse(Structure::PageHeader, bytes.view, ThriftNode::kWhole, &chunk_.leaf().type);
    if (header) spans_.addFields(*header, frame.bytes.start);
  }

  Task<> addV1Levels(Bytes name, Encoding encoding, uint8_t maxLevel, int32_t count) {
    if (maxLevel == 0) co_return;
    auto size = static_cast<int64_t>(packedSize(count, std::bit_width(maxLevel)));
    if (encoding == Encoding::Rle) {
      const SharedBytes length = co_await input_.from(spans_.position(), sizeof(uint32_t), 0);
      size = length.view.size() < sizeof(uint32_t) ? 0 : load<uint32_t>(length.view);
      add(spans_.position() + int64_t{sizeof(uint32_t)}, "length", message("length of ", name), std::to_string(size));
    }
    add(spans_.position() + size, "levels", name, message(encoding));
  }

  Task<> addBody(const PageFrame& frame) {
    bool isCompressed = chunk_.meta.codec != Codec::Uncompressed;
    const Leaf& leaf = chunk_.leaf();
    bool holdsLevels = false;
    if (frame.isV2()) {
      const DataPageHeaderV2& header = *frame.header.dataPageHeaderV2;
      add(frame.body + header.repetitionLevelsByteLength, "levels", kRepetitions, "RLE");
      add(spans_.position() + header.definitionLevelsByteLength, "levels", kDefinitions, "RLE");
      isCompressed &= header.isCompressed.value_or(true);
    } else if (frame.isData() && !isCompressed) {
      const DataPageHeader& header = *frame.header.dataPageHeader;
      co_await addV1Levels(kRepetitions, header.repetitionLevelEncoding, leaf.maxRepetition, header.numValues);
      co_await addV1Levels(kDefinitions, header.definitionLevelEncoding, leaf.maxDefinition, header.numValues);
    } else {
      holdsLevels = frame.isData() && leaf.maxDefinition > 0;
    }
    const Bytes values = frame.isDictionary()               ? "dictionary values"
                         : usesDictionary(frame.encoding()) ? "dictionary indices"
                                                            : "values";
    if (!isCompressed) co_return add(frame.bytes.end, "values", values, message(frame.encoding()));
    add(frame.bytes.end, "compressed", message(holdsLevels ? "levels and " : "", values),
        message(frame.encoding(), ", ", chunk_.meta.codec));
  }

  SpanWriter& spans_;
  const Chunk& chunk_;
  ReadAhead& input_;
  /// Of the page at hand, which its header may overstate.
  int64_t end_ = 0;
};

}  // namespace

Task<> addPageSpans(SpanWriter& spans, const Inspected& inspected, const Chunk& chunk, ReadAhead& input) {
  const auto map = co_await findPages(inspected, chunk, input, spans.window());
  PageSpans pages(spans, chunk, input);
  if (map->dictionary) co_await pages.addPage(map->dictionary->bytes, 0, 0);
  for (size_t i = 0; i < map->pages.size(); ++i) {
    if (!map->pages[i].bytes.empty()) co_await pages.addPage(map->pages[i].bytes, map->pageNumber(i), i);
  }
}

}  // namespace floorplan
