#pragma once

#include "column/page.h"
#include "format/page_index.h"
#include "format/statistics.h"

namespace floorplan {

/// What some values really are, to hold against what statistics say of them.
struct Observed {
  /// Keys, leaving out NaN.
  std::optional<std::string> min;
  std::optional<std::string> max;
  int64_t nulls = 0;
  int64_t nans = 0;

  void add(const Observed& other);
};

struct Contradiction {
  std::string how;
  /// Floorplan's own filters could skip rows by it.
  bool misleads = true;
};

/// How statistics contradict the values, or nothing.
std::optional<Contradiction> contradiction(const Leaf& leaf, const Bounds& bounds, const Observed& observed);

/// Looks at every value of a chunk's pages. A dictionary's entries are looked at once.
class ValueAudit {
 public:
  ValueAudit(const Leaf& leaf, std::optional<BloomFilter> bloom) : leaf_(leaf), bloom_(std::move(bloom)) {}

  Observed observe(const Page& page);
  int64_t invalidStrings() const { return invalidStrings_; }
  bool bloomMissesValue() const { return bloomMissesValue_; }

 private:
  bool isInvalidString(Bytes value) const;
  bool isMissedByBloom(Bytes value) const;
  void inspectAll(const Page& page);
  void useDictionary(const std::shared_ptr<const Values>& dictionary);
  Observed observeNumbers(const Page& page);
  Observed observeBytes(const Page& page);

  const Leaf& leaf_;
  std::optional<BloomFilter> bloom_;
  int64_t invalidStrings_ = 0;
  bool bloomMissesValue_ = false;
  std::shared_ptr<const Values> dictionary_;
  Buffer<uint64_t> keys_;
  /// A dictionary may hold entries that no row uses, so only one with a fault has its pages' values inspected.
  bool dictionaryIsFine_ = false;
  /// For each of its entries, the last page that used it.
  Buffer<uint32_t> lastUse_;
  uint32_t pages_ = 0;
};

}  // namespace floorplan
