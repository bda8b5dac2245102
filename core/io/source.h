#pragma once

#include <vector>

#include "io/job.h"

namespace floorplan {

/// Bytes that have been read, and where from.
struct Block {
  int64_t start = 0;
  SharedBytes bytes;

  Range range() const { return {start, start + bytes.size()}; }
  SharedBytes slice(Range part) const { return bytes.slice(part.start - start, part.size()); }
};

/// One of the host's files.
class Source {
 public:
  Source(int id, int64_t size, bool remote) : id_(id), size_(size), remote_(remote) {}

  int id() const { return id_; }
  int64_t size() const { return size_; }
  /// About how many bytes arrive in the time that one more request takes: the cost model of every read plan.
  int64_t requestCost() const { return remote_ ? 2 * kMiB : 256 * kKiB; }
  bool isRemote() const { return remote_; }

  /// To be awaited. The result is shorter than `range` where the file ends first.
  PendingRead read(Range range) const;
  /// Serves later reads within these bytes from memory.
  void keep(Block block) { kept_.push_back(std::move(block)); }
  void forgetKept() { kept_.clear(); }

 private:
  int id_;
  int64_t size_;
  bool remote_;
  std::vector<Block> kept_;
};

/// Reads pieces of a source through larger blocks, and holds the last few of those.
class ReadAhead {
 public:
  explicit ReadAhead(const Source& source) : source_(&source) {}

  /// All the bytes at hand from `start` on, if there are `atLeast` of them or the file ends first.
  std::optional<SharedBytes> held(int64_t start, int64_t atLeast) const;
  /// The same, reading on as far as `until` if it must read.
  Task<SharedBytes> from(int64_t start, int64_t atLeast, int64_t until);
  /// Reads several ranges in one round, for `held` to find.
  Task<> fetch(std::vector<Range> ranges);
  void dropBefore(int64_t offset);

 private:
  Task<> fetchOne(Range range);

  const Source* source_;
  std::vector<Block> blocks_;
};

}  // namespace floorplan
