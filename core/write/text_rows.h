#pragma once

#include "io/job.h"
#include "table/type_union.h"
#include "vector/cell_text.h"

namespace floorplan {

/// The library's `Cell[][]`, as JSON.
Task<> writeCells(Output& out, std::span<const SharedColumn> columns, std::span<const Batch> batches,
                  CellOptions options);

enum class TextFormat : uint8_t { Csv, Tsv, Json, Jsonl };
Names namesOf(TextFormat);

struct TextOptions {
  TextFormat format = TextFormat::Csv;
  /// Leaves text that a spreadsheet would run as it is.
  bool raw = false;
  /// Keeps rows with lost cells, and names those in a last column.
  bool partial = false;

  void fields(this auto& self, auto&& f) {
    f(1, "format", self.format);
    f(2, "raw", self.raw);
    f(3, "partial", self.partial);
  }
};

struct TextCounts {
  int64_t rows = 0;
  /// Cells that got a leading apostrophe.
  int64_t guarded = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "rows", self.rows);
    f(2, "guarded", self.guarded);
  }
};

/// The line of names, which the JSON formats do not have.
TextCounts writeTextHeader(Output& out, std::span<const SharedColumn> columns, TextOptions options);
/// JSON's rows come with commas between them, and without the brackets round them all.
Task<TextCounts> writeTextRows(Output& out, std::span<const SharedColumn> columns, std::span<const Batch> batches,
                               TextOptions options, bool salvage);

}  // namespace floorplan
