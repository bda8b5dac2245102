#pragma once

#include "lake/table_folder.h"

namespace floorplan::lake {

/// Where the rows that are deleted from one file are listed. Delta's files and Iceberg's Puffin blobs frame them alike:
/// a length, the Roaring bitmaps, and a checksum.
struct DeletionVector {
  /// Empty if the log itself holds the bitmaps.
  std::string path;
  /// Nothing if the file is missing.
  std::optional<SourceRef> source;
  int64_t offset = 0;
  /// Of the bitmaps alone.
  int64_t size = 0;
  std::string inlined;
  int64_t cardinality = 0;

  bool isMissing() const { return !path.empty() && !source; }

  void fields(this auto& self, auto&& f) {
    f(1, "path", self.path);
    f(2, "source", self.source);
    f(3, "offset", self.offset);
    f(4, "size", self.size);
    f(5, "inlined", self.inlined);
    f(6, "cardinality", self.cardinality);
  }
};

/// Fails with `log-damaged`, and names the vector's file.
Task<std::vector<Range>> readDeletionVector(const DeletionVector& vector);

/// ZeroMQ's Z85, in which Delta writes a vector or its file's UUID. Nothing if the text is not that.
std::optional<std::string> decodeZ85(Bytes text);

}  // namespace floorplan::lake
