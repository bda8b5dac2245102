#pragma once

#include "format/file_metadata.h"

namespace floorplan {

struct PlannedGroup {
  int64_t rows = 0;
  std::vector<ColumnChunk> chunks;
  std::optional<std::vector<SortingColumn>> sorting;
};

/// A footer to be written: for a new file, or for one whose own is lost.
struct FooterPlan {
  /// Starting with the root.
  std::vector<SchemaElement> schema;
  std::vector<PlannedGroup> groups;
  std::optional<std::vector<KeyValue>> keyValue;
  std::optional<Bytes> writer;
  std::optional<std::vector<ColumnOrder>> columnOrders;
};

/// The FileMetaData alone, without its length or the magic.
Output writeFooter(const FooterPlan& plan);

}  // namespace floorplan
