#pragma once

#include "query/filter.h"

namespace floorplan {

/// Runs a test over decoded pages. A dictionary's entries are tested once, and its pages then only look them up.
class ValueTest {
 public:
  ValueTest(const Test& test, const ValueType& type);

  /// Sets one byte for each of the slice's rows: 1 where the test is true.
  void run(const Slice& slice, uint8_t* rows);
  /// For the tests of values: whether any of these passes.
  bool anyPasses(const std::shared_ptr<const Values>& values);

 private:
  void testValues(const Values& values, size_t first, size_t count, uint8_t* passes);
  void testNumbers(const Values& values, size_t first, size_t count, uint8_t* passes) const;
  bool testValue(Bytes value);
  const Buffer<uint8_t>& verdictsOf(const std::shared_ptr<const Values>& dictionary);
  void runOnNulls(const Segment& segment, uint8_t* rows) const;
  void runOnValues(const Segment& segment, uint8_t* rows);

  const Test& test_;
  const ValueType& type_;
  bool isNumeric_;
  std::vector<KeySet::Interval> intervals_;
  std::shared_ptr<const Values> dictionary_;
  Buffer<uint8_t> verdicts_;
  Buffer<uint8_t> passes_;
  Output scratch_;
};

}  // namespace floorplan
