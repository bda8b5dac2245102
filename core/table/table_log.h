#pragma once

#include "format/schema.h"
#include "io/task.h"

namespace floorplan {

struct Part;

enum class TableFormat : uint8_t { Parquet, Delta, Iceberg };
Names namesOf(TableFormat);

/// Which version of which kind of table this is.
struct TableVersion {
  TableFormat format = TableFormat::Parquet;
  /// Delta's number, or Iceberg's snapshot id. An Iceberg table without a snapshot has none.
  std::optional<int64_t> id;
  bool isNewest = true;
  /// Of Iceberg: the path of the metadata file that it was read from.
  std::string metadataFile;

  void fields(this auto& self, auto&& f) {
    f(1, "format", self.format);
    f(2, "id", self.id);
    f(3, "isNewest", self.isNewest);
    f(4, "metadataFile", self.metadataFile);
  }
};

/// What a log says of the live rows of one field in one file. Values are as the table's type stores them.
struct LoggedValues {
  /// Every row has the value `min`, or is null if there is none.
  bool isConstant = false;
  /// Both or neither. No value lies outside them, but for NaN and for text that starts with `max`.
  std::optional<std::string> min;
  std::optional<std::string> max;
  std::optional<int64_t> nulls;
  std::optional<int64_t> nans;
};

/// The log of a Delta or Iceberg table, as far as reading rows needs it.
class TableLog {
 public:
  TableLog() = default;
  TableLog(const TableLog&) = delete;
  TableLog& operator=(const TableLog&) = delete;
  virtual ~TableLog() = default;

  virtual const TableVersion& version() const = 0;
  /// Reads a part's footer and its deleted rows, and finds the table's columns in it.
  virtual Task<Part> open(int part) = 0;
  /// `field` is a flat column, or a flat field of its structs.
  virtual LoggedValues valuesOf(int part, int column, const Field& field) const = 0;
};

/// Stands for a leaf in PartLeaf, where it is the log's statistics of that part that were found wrong.
constexpr int32_t kLoggedStatistics = INT32_MAX;

}  // namespace floorplan
