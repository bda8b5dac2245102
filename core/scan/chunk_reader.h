#pragma once

#include "scan/chunk_pages.h"

namespace floorplan {

/// Turns runs of a column chunk's rows into slices of its pages.
class ChunkReader {
 public:
  /// `wanted` are all the rows that `read` will be asked for, over any number of calls.
  ChunkReader(Chunk chunk, GroupPlace place, RowRuns wanted, ReadOptions options)
      : pages_(std::move(chunk), std::move(place), std::move(wanted), options), options_(options) {}

  /// The runs count in the row group.
  Task<Slice> read(std::span<const Range> runs);

 private:
  /// The entries with which a page's last row goes on in later pages.
  struct Continuation {
    std::vector<Segment> segments;
    Loss loss;
  };

  Task<std::optional<Slice>> readByMap(std::span<const Range> runs);
  Task<Continuation> continuationOf(size_t page);
  void addLost(Slice& slice, int64_t rows, const Loss& loss) const;
  void addRows(Slice& slice, const std::shared_ptr<const Page>& page, std::span<const Range> runs, Range pageRows,
               Continuation continuation) const;

  ChunkPages pages_;
  ReadOptions options_;
};

}  // namespace floorplan
