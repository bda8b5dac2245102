#pragma once

#include "codec/compressor.h"
#include "scan/projection.h"

namespace floorplan {

/// How a Parquet file is written. Leaves are numbered as in that file.
struct WriteOptions {
  Compression compression;
  /// Whether the DELTA encodings are tried, beside PLAIN and dictionaries.
  bool triesDeltas = false;
  /// By default, the rows that are written together are cut evenly into groups of at most about a million.
  std::optional<int64_t> groupRows;
  std::vector<int32_t> bloomLeaves;
  /// The order that the rows are given in.
  std::vector<SortingColumn> sorting;

  void fields(this auto& self, auto&& f) {
    f(1, "compression", self.compression);
    f(2, "triesDeltas", self.triesDeltas);
    f(3, "groupRows", self.groupRows);
    f(4, "bloomLeaves", self.bloomLeaves);
    f(5, "sorting", self.sorting);
  }
};

struct SortedField {
  FieldName field;
  bool descending = false;

  void fields(this auto& self, auto&& f) {
    f(1, "field", self.field);
    f(2, "descending", self.descending);
  }
};

/// What a user asks for. The codec and the encodings follow the table's first row group, unless they are given.
struct WriteRequest {
  std::optional<Codec> codec;
  std::optional<int32_t> level;
  std::optional<bool> triesDeltas;
  std::optional<int64_t> groupRows;
  std::vector<FieldName> bloom;
  std::vector<SortedField> sort;

  void fields(this auto& self, auto&& f) {
    f(1, "codec", self.codec);
    f(2, "level", self.level);
    f(3, "triesDeltas", self.triesDeltas);
    f(4, "rowGroupRows", self.groupRows);
    f(5, "bloom", self.bloom);
    f(6, "sort", self.sort);
  }
};

/// Fails with `bad-query` if the request cannot be followed. The file of the table's first row must be loaded.
WriteOptions chooseOptions(const Table& table, const Projection& projection, const WriteRequest& request);

}  // namespace floorplan
