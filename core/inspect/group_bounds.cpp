#include "inspect/group_bounds.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "column/key.h"
#include "format/statistics.h"
#include "inspect/chunk_facts.h"

namespace floorplan {
namespace {

/// Places values from 0 to 1: numbers and times by their size, and bytes by the first few that tell them apart.
class Scale {
 public:
  Scale(const ValueType& type, std::span<const std::optional<std::string>> values) : type_(type) {
    std::optional<Bytes> shared;
    for (const auto& value : values) {
      if (!value) continue;
      shared = shared.value_or(*value);
      shared = shared->substr(0, std::ranges::mismatch(*shared, *value).in1 - shared->begin());
    }
    sharedSize_ = shared.value_or("").size();
    for (const auto& value : values) {
      if (!value) continue;
      const std::string key = keyOf(type, *value);
      leastKey_ = std::min(leastKey_.value_or(key), key);
      mostKey_ = std::max(mostKey_.value_or(key), key);
    }
    for (const auto& value : values) {
      const double at = value ? measure(*value) : NAN;
      if (!std::isfinite(at)) continue;
      least_ = std::min(least_, at);
      most_ = std::max(most_, at);
    }
  }

  /// Only the least value is at 0 and the greatest at 1, even where a double cannot tell them from their neighbours.
  double place(Bytes value) const {
    if (leastKey_ == mostKey_) return 0.5;
    const std::string key = keyOf(type_, value);
    if (key == leastKey_ || key == mostKey_) return key == leastKey_ ? 0 : 1;
    return std::clamp(roughPlace(value), DBL_EPSILON, 1 - DBL_EPSILON);
  }

 private:
  double roughPlace(Bytes value) const {
    const double at = measure(value);
    if (std::isinf(at)) return at < 0 ? 0 : 1;
    // In halves, since the distance between two doubles may be more than a double holds.
    const double width = (most_ / 2) - (least_ / 2);
    return width > 0 ? ((at / 2) - (least_ / 2)) / width : 0.5;
  }

  double measure(Bytes value) const {
    if (!type_.comparesAsBytes()) return asDouble(type_, value);
    uint64_t head = 0;
    value.substr(sharedSize_).copy(reinterpret_cast<char*>(&head), sizeof head);
    return static_cast<double>(std::byteswap(head));
  }

  const ValueType& type_;
  std::optional<std::string> leastKey_;
  std::optional<std::string> mostKey_;
  size_t sharedSize_ = 0;
  double least_ = INFINITY;
  double most_ = -INFINITY;
};

}  // namespace

Task<> writeGroupBounds(JsonWriter& json, const Inspected& inspected, int leaf) {
  const ValueType& type = inspected.file().schema().leaf(inspected.checkedLeaf(leaf)).type;
  // Each row group's minimum, then its maximum.
  std::vector<std::optional<std::string>> ends;
  for (int rowGroup = 0; rowGroup < inspected.rowGroupCount(); ++rowGroup) {
    co_await yieldToHost();
    const std::optional<Chunk> chunk = inspected.file().outline(rowGroup, leaf);
    const Bounds bounds = chunk && inspected.trusts(leaf) ? boundsOf(*chunk) : Bounds{};
    ends.emplace_back(bounds.min);
    ends.emplace_back(bounds.max);
  }
  const Scale scale(type, ends);
  json.beginArray();
  for (size_t i = 0; i < ends.size(); i += 2) {
    if (!ends[i]) {
      json.raw("null");
      continue;
    }
    json.beginObject();
    json.field("min", boundText(type, *ends[i]));
    json.field("max", boundText(type, *ends[i + 1]));
    json.field("low", scale.place(*ends[i]));
    json.field("high", scale.place(*ends[i + 1]));
    json.endObject();
  }
  json.endArray();
}

}  // namespace floorplan
