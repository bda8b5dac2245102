#include "check/coverage.h"

#include <map>

#include "format/page_header.h"
#include "salvage/fit.h"

namespace floorplan {
namespace {

/// Writers put indexes, padding and copies of metadata between chunks, so only a gap that starts with a page is a
/// fault.
Task<> probeGap(const File& file, Range gap, Findings& findings) {
  ReadAhead input(file.source());
  const auto frame = co_await readPageHeader(input, gap.start, gap.start);
  if (!frame || frame->bytes.end > gap.end) co_return;
  findings.push_back(finding(Cause::MetadataMismatch, "There are pages from byte ", gap.start,
                             " that no column chunk includes. Whatever rows they hold are not part of the table.")
                         .at(gap)
                         .as(Severity::Warning));
}

}  // namespace

Task<Findings> checkCoverage(const File& file) {
  Findings findings;
  const std::optional<std::vector<Range>> chunks = file.isRebuilt() ? std::nullopt : co_await chunkRanges(file);
  if (!chunks) co_return findings;
  std::multimap<int64_t, Range, std::greater<>> gapsBySize;
  int64_t end = file.extent().start + kMagicSize;
  const auto reach = [&](int64_t start) {
    if (start > end) gapsBySize.emplace(start - end, Range{end, start});
  };
  for (const Range chunk : *chunks) {
    if (chunk.start < end && !chunk.empty()) {
      const Range shared = chunk.within({0, end});
      findings.push_back(finding(Cause::MetadataMismatch, "The footer gives bytes ", shared.start, " to ", shared.end,
                                 " to two column chunks.")
                             .at(shared)
                             .as(Severity::Warning));
    }
    reach(chunk.start);
    end = std::max(end, chunk.end);
  }
  reach(file.dataEnd());

  constexpr size_t kMostProbes = 64;
  Tasks probes;
  for (const auto& [size, gap] : gapsBySize) {
    if (probes.size() < kMostProbes) probes.push_back(probeGap(file, gap, findings));
  }
  co_await whenAll(std::move(probes));
  co_return findings;
}

}  // namespace floorplan
