#pragma once

#include "base/json_writer.h"
#include "inspect/leaf_summary.h"

/// docs/inspection.md lists each rule with its thresholds.
namespace floorplan {

/// `Advice[]`
Task<> writeAdvice(JsonWriter& json, const Inspected& inspected);

/// What the rules go by, and where they give their advice.
struct Adviser {
  JsonWriter& json;
  const Inspected& inspected;
  const LeafSummaries& leaves;
  /// The bytes of all the chunks.
  int64_t dataSize = 0;

  void advise(Bytes topic, Bytes title, Bytes evidence, Bytes change, const std::vector<int>& about = {}) const;
  /// "a, b, c and 4 more"
  std::string pathsOf(const std::vector<int>& about) const;
  const ValueType& typeOf(int leaf) const { return inspected.file().schema().leaf(leaf).type; }
};

/// The rules on whether filters can skip row groups.
void adviseOnSkipping(const Adviser& adviser);

}  // namespace floorplan
