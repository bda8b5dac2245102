#include "salvage/fit.h"

#include <algorithm>

#include "base/compact_sort.h"
#include "scan/chunk_map.h"

namespace floorplan {
namespace {

bool isPageOf(const std::expected<PageFrame, NoHeader>& frame, Range chunk) {
  // A chunk's size may leave out its dictionary's header.
  constexpr int64_t kSlack = 100;
  return frame && frame->bytes.end <= chunk.end + kSlack;
}

int64_t lastByteOf(const Chunk& chunk) {
  int64_t end = chunk.bytes.empty() ? 0 : chunk.bytes.end;
  for (const auto& range : {chunk.offsetIndex, chunk.columnIndex, chunk.bloomFilter}) {
    if (range) end = std::max(end, range->end);
  }
  return end;
}

/// Nothing where there is no page to look at, or no key to look with.
std::optional<Chunk> readableChunk(const File& file, int rowGroup, int leaf) {
  if (rowGroup < 0 || leaf < 0 || leaf >= file.schema().leafCount() || file.rowGroup(rowGroup).numRows == 0)
    return std::nullopt;
  Result<Chunk> chunk = attempt([&] { return file.chunk(rowGroup, leaf); });
  return chunk ? std::optional(std::move(*chunk)) : std::nullopt;
}

Task<> probeChunk(const File& file, int rowGroup, int leaf, Probe& probe) {
  std::optional<Chunk> chunk = readableChunk(file, rowGroup, leaf);
  if (!chunk) co_return;
  const Range bytes = chunk->bytes;
  ChunkInput input(std::move(*chunk), {});
  const auto frame = co_await input.headers().peekReadingTo(bytes.start);
  ++probe.tried;
  if (!isPageOf(frame, bytes)) ++probe.failed;
}

Task<> followChunk(Chunk chunk, Probe& probe) {
  const Range bytes = chunk.bytes;
  ChunkInput input(std::move(chunk), {});
  HeaderCursor& headers = input.headers();
  while (!headers.atEnd() && probe.failed == 0) {
    const HeaderResult frame = co_await headers.peek(kMiB);
    if (isPageOf(frame, bytes))
      headers.advance(*frame);
    else
      ++probe.failed;
  }
}

}  // namespace

int64_t gapBeforeFooter(const File& file) {
  int64_t end = 0;
  for (int group = file.rowGroupCount() - 1; group >= 0 && end == 0; --group) {
    for (int leaf = file.schema().leafCount() - 1; leaf >= 0 && end != file.dataEnd(); --leaf) {
      if (const std::optional<Chunk> chunk = file.outline(group, leaf)) end = std::max(end, lastByteOf(*chunk));
    }
  }
  return file.dataEnd() - std::max(end, file.extent().start + kMagicSize);
}

Task<bool> gapIsMetadata(const File& file, int64_t gap) {
  if (gap <= 0 || gap > 16 * kKiB) co_return false;
  const SharedBytes bytes = co_await file.source().read({file.dataEnd() - gap, file.dataEnd()});
  const auto fills = [&](auto record) {
    const thrift::Outcome outcome = thrift::parse(bytes.view, record);
    return outcome && outcome.size == bytes.view.size();
  };
  co_return fills(ColumnMetaData{}) || (gap > 16 && fills(ColumnChunk{}));
}

Task<std::optional<Finding>> firstMagicFault(const File& file) {
  const Range first = Range{0, kMagicSize}.shifted(file.extent().start);
  const SharedBytes magic = co_await file.source().read(first);
  if (startsWithMagic(magic.view)) co_return std::nullopt;
  co_return finding(Cause::FooterDamaged, "Expected PAR1 at byte ", first.start, ", found ", HexSample{magic.view}, ".")
      .at(first);
}

Task<Probe> probeChunks(const File& file, int groups) {
  Probe probe;
  Tasks probes;
  const int64_t last = file.rowGroupCount() - 1;
  groups = std::min(groups, file.rowGroupCount());
  for (int i = 0; i < groups; ++i) {
    const auto group = static_cast<int>(groups > 1 ? i * last / (groups - 1) : last);
    probes.push_back(probeChunk(file, group, 0, probe));
    probes.push_back(probeChunk(file, group, file.schema().leafCount() - 1, probe));
  }
  co_await whenAll(std::move(probes));
  co_return probe;
}

Task<std::optional<int64_t>> brokenFirstGroupEnd(const File& file) {
  constexpr int kMostLeaves = 32;
  constexpr int64_t kFollowed = 2 * kMiB;
  Probe probe;
  Tasks probes;
  int64_t end = 0;
  for (int leaf = 0; leaf < std::min(file.schema().leafCount(), kMostLeaves) && file.rowGroupCount() > 0; ++leaf) {
    std::optional<Chunk> chunk = readableChunk(file, 0, leaf);
    if (!chunk) continue;
    end = std::max(end, chunk->bytes.end);
    const bool isFollowed = leaf == 0 || end < file.extent().start + kFollowed;
    probes.push_back(isFollowed ? followChunk(std::move(*chunk), probe) : probeChunk(file, 0, leaf, probe));
  }
  co_await whenAll(std::move(probes));
  co_return probe.failed > 0 ? std::optional(end) : std::nullopt;
}

Task<bool> lastChunkIsSound(const File& file) {
  std::optional<Chunk> chunk = readableChunk(file, file.rowGroupCount() - 1, file.schema().leafCount() - 1);
  if (!chunk) co_return true;
  ChunkInput input(std::move(*chunk), {});
  const PageMap map = co_await mapWholeChunk(input);
  for (size_t i = 0; i < map.pages.size(); ++i) {
    const bool isLast = i + 1 == map.pages.size();
    if (map.pages[i].loss || (isLast && !co_await attempt(input.unpack(map.pages[i].bytes, i)))) co_return false;
  }
  co_return true;
}

Task<std::optional<std::vector<Range>>> chunkRanges(const File& file) {
  std::vector<Range> ranges;
  int64_t uncounted = file.footer().meta.numRows;
  for (const RowGroup& group : file.footer().meta.rowGroups)
    uncounted = std::max<int64_t>(uncounted, 0) - group.numRows;
  for (int group = 0; group < file.rowGroupCount(); ++group) {
    co_await yieldToHost();
    for (int leaf = 0; leaf < file.schema().leafCount(); ++leaf) {
      const Result<Chunk> chunk = attempt([&] { return file.chunk(group, leaf); });
      if (!chunk && chunk.error().isDamage() && (file.rowGroup(group).numRows > 0 || uncounted > 0))
        co_return std::nullopt;
      if (chunk && !chunk->bytes.empty()) ranges.push_back(chunk->bytes);
    }
  }
  compactSort(ranges, &Range::start);
  co_return ranges;
}

}  // namespace floorplan
