#pragma once

#include "base/json_writer.h"
#include "inspect/inspected.h"

namespace floorplan {

/// The least or the greatest of some bounds.
struct Extreme {
  std::string value;
  std::string key;
};

/// A chunk's bounds on a line.
struct Reach {
  double low = 0;
  double high = 0;
};

/// What the footer says of one leaf column, over all the chunks whose metadata can be read.
struct LeafSummary {
  int64_t compressedSize = 0;
  int64_t encodedSize = 0;
  int64_t values = 0;
  /// Absent once a chunk does not tell.
  std::optional<int64_t> plainSize = 0;
  std::optional<int64_t> nulls = 0;
  std::optional<Extreme> min;
  std::optional<Extreme> max;
  std::vector<Codec> codecs;
  std::vector<Encoding> encodings;

  /// Chunks that have a value, and how many of those are so.
  int chunks = 0;
  int withBounds = 0;
  int fallbacks = 0;
  /// Whether a chunk that may have values has no bounds to trust.
  bool lacksBounds = false;
  /// The stored bytes of the chunks that have no codec, and of the large ones that have no offset index.
  int64_t uncompressedBytes = 0;
  int64_t unindexedBytes = 0;
  /// Of each chunk of numbers or times that has bounds.
  std::vector<Reach> reaches;
};

/// A smaller chunk is read in about the time that its index would be.
constexpr int64_t kChunkWorthIndexing = kMiB;

using LeafSummaries = std::vector<LeafSummary>;

Task<std::shared_ptr<const LeafSummaries>> summarizeLeaves(const Inspected& inspected);
/// `LeafTotals[]`
Task<> writeLeafTotals(JsonWriter& json, const Inspected& inspected);

/// Stops at the largest number that JavaScript holds exactly, since a footer may claim anything.
inline void addTo(int64_t& total, int64_t amount) {
  constexpr int64_t kMost = (int64_t{1} << 53) - 1;
  total = std::min(total + std::min(amount, kMost), kMost);
}

}  // namespace floorplan
