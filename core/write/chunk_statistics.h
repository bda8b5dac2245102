#pragma once

#include <deque>

#include "format/page_metadata.h"
#include "write/value_summary.h"

namespace floorplan {

/// What a chunk's metadata points into, until it is serialised.
using KeptBytes = std::deque<std::string>;

/// Gathers a chunk's statistics and its page index, page by page.
class ChunkStatistics {
 public:
  ChunkStatistics(const Leaf& leaf, KeptBytes& kept) : leaf_(leaf), kept_(kept) {}

  void addPage(PageLocation location, std::span<const uint8_t> repetitions, std::span<const uint8_t> definitions,
               ValueRun values);

  Statistics statistics() const;
  std::optional<SizeStatistics> sizes() const;
  OffsetIndex offsetIndex() const;
  /// Nothing unless every page that has values has bounds.
  std::optional<ColumnIndex> columnIndex() const;

 private:
  struct PageFacts {
    PageLocation location;
    bool isAllNull = false;
    int64_t nulls = 0;
    ValueSummary values;
  };

  bool addBounds(ColumnIndex& index, const PageFacts& page) const;
  Bytes keep(std::string bytes) const { return kept_.emplace_back(std::move(bytes)); }

  const Leaf& leaf_;
  KeptBytes& kept_;
  std::vector<PageFacts> pages_;
  ValueSummary whole_;
  /// One page's after another's. Each is left empty where the counts of rows and nulls say as much.
  std::vector<int64_t> repetitionCounts_;
  std::vector<int64_t> definitionCounts_;
};

}  // namespace floorplan
