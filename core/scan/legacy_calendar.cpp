#include "scan/legacy_calendar.h"

#include "column/key.h"
#include "format/statistics.h"
#include "format/writer_metadata.h"

namespace floorplan {
namespace {

std::optional<Bytes> zoneOf(const File& file) { return findValue(file.footer().keyValues(), keys::kSparkTimeZone); }

bool dependsOnZone(const File& file, const ValueType& type) {
  constexpr Bytes kUtc[] = {"UTC", "Etc/UTC", "GMT", "Etc/GMT", "Z", "+00:00", "UCT", "Universal", "Zulu"};
  return type.hasLegacyCalendar && type.isInstant() && !std::ranges::contains(kUtc, zoneOf(file).value_or(""));
}

bool isBefore1900(const ValueType& type, Bytes key) {
  constexpr int64_t kSecondsTo1900 = -2'208'988'800;
  // An INT96's key starts with its microseconds.
  return key < keyBytes(keyOfSigned(kSecondsTo1900 * ticksPerSecond(std::min(type.unit, TimeUnit::Micros))));
}

Finding doubt(const File& file, int leaf, bool isSeen) {
  const std::string& path = file.schema().leaf(leaf).path;
  Finding doubt = finding(
      Cause::Unsupported, "Column ", path, " is in Spark's legacy calendar",
      isSeen ? ", and has timestamps from before 1900. They depend" : ". Any timestamp in it from before 1900 depends",
      " on the time zone of its writer (", zoneOf(file).value_or("not recorded"),
      "), which is taken for UTC here. Spark may read ", isSeen ? "them" : "it",
      " some minutes or, rarely, a day apart.");
  doubt.column = path;
  doubt.leaf = leaf;
  return doubt.as(isSeen ? Severity::Warning : Severity::Note);
}

}  // namespace

std::optional<Finding> zoneDoubtByBounds(const File& file, int leaf) {
  const ValueType& type = file.schema().leaf(leaf).type;
  if (!dependsOnZone(file, type)) return std::nullopt;
  bool isUnknown = false;
  for (int group = 0; group < file.rowGroupCount(); ++group) {
    const std::optional<Chunk> chunk = file.outline(group, leaf);
    const Bounds bounds = chunk ? boundsOf(*chunk) : Bounds{};
    if (bounds.min && isBefore1900(type, keyOf(type, *bounds.min))) return doubt(file, leaf, true);
    isUnknown |= chunk && !bounds.min && bounds.nulls != chunk->meta.numValues;
  }
  return isUnknown ? std::optional(doubt(file, leaf, false)) : std::nullopt;
}

std::optional<Finding> zoneDoubtByValues(const Chunk& chunk, Bytes leastKey) {
  const ValueType& type = chunk.leaf().type;
  if (!dependsOnZone(*chunk.file, type) || boundsOf(chunk).min || !isBefore1900(type, leastKey)) return std::nullopt;
  return chunk.place(doubt(*chunk.file, chunk.leafIndex, true));
}

}  // namespace floorplan
