#pragma once

#include "query/filter.h"
#include "vector/row_mask.h"

namespace floorplan {

/// A batch's rows in the order of one field's keys. Where many tests compare that field, each finds its rows here by
/// searching, and none has to look at every row.
class KeyIndex {
 public:
  KeyIndex(const ValueType& type, const Vector& vector);
  RowMask rowsIn(const KeySet& keys) const;

 private:
  struct Entry {
    Bytes key;
    uint32_t row;
  };

  size_t size_;
  VectorPtr keys_;
  std::vector<Entry> entries_;
};

/// Runs one test over vectors. A dictionary's entries are tested once, and its rows then only look them up.
class ValueTest {
 public:
  ValueTest(const Test& test, FieldType field, bool salvage);
  ValueTest(const Table& table, const Test& test) : ValueTest(test, test.field.type(table), table.salvages()) {}

  /// Those of `rows` for which the test is true.
  RowMask run(const Vector& vector, const RowMask& rows);

  /// Whether so few of its rows are set that testing them one by one is quickest.
  static bool isSparse(const RowMask& rows) { return rows.count() < rows.size() / 16; }

 private:
  RowMask testNulls(const Vector& vector, const RowMask& rows) const;
  RowMask testEach(const Vector& vector, const RowMask& rows);
  RowMask testTexts(const Vector& vector, const RowMask& rows);
  RowMask withFractions(const Vector& flat, const RowMask& rows) const;
  RowMask testAll(const Vector& vector);
  void testFlat(const Vector& flat, Buffer<uint8_t>& passes);
  void testNumbers(const Vector& flat, uint8_t* passes) const;
  bool testValue(Bytes value);

  const Test& test_;
  FieldType field_;
  const ValueType& type_;
  bool salvage_;
  bool isNumeric_;
  /// The ticks in a second, where only a timestamp with a fraction can pass.
  int64_t secondOfFractions_ = 0;
  std::vector<KeySet::Interval> intervals_;
  VectorPtr dictionary_;
  Buffer<uint8_t> verdicts_;
  Output scratch_;
};

}  // namespace floorplan
