#pragma once

#include "salvage/opening.h"

namespace floorplan {

/// One of the host's files. Its position in the host's list is its id.
struct InputFile {
  std::string path;
  int64_t size = 0;
  bool isRemote = false;
  /// What has been undone to get these bytes, outermost first.
  std::vector<Wrapping> unwrapped;
  /// One of those wrappings failed its own checks.
  bool wrappingFailed = false;

  void fields(this auto& self, auto&& f) {
    f(1, "path", self.path);
    f(2, "size", self.size);
    f(3, "isRemote", self.isRemote);
    f(4, "unwrapped", self.unwrapped);
    f(5, "wrappingFailed", self.wrappingFailed);
  }
};

struct OpenRequest {
  /// The donor, if there is one, is the last.
  std::vector<InputFile> inputs;
  bool hasDonor = false;
  bool isFolder = false;
  bool salvage = false;
  Keys keys;
  std::vector<ColumnGuess> guesses;
  std::optional<int32_t> columnCount;
  std::optional<int32_t> reading;
  /// Takes the files of a Hudi or Paimon table as a plain folder's.
  bool ignoresLog = false;

  void fields(this auto& self, auto&& f) {
    f(1, "inputs", self.inputs);
    f(2, "hasDonor", self.hasDonor);
    f(3, "isFolder", self.isFolder);
    f(4, "salvage", self.salvage);
    f(5, "keys", self.keys);
    f(6, "guesses", self.guesses);
    f(7, "columnCount", self.columnCount);
    f(8, "reading", self.reading);
    f(9, "ignoresLog", self.ignoresLog);
  }
};

struct UnwrapOrder {
  int32_t input = 0;
  Wrapping wrapping{};

  void fields(this auto& self, auto&& f) {
    f(1, "input", self.input);
    f(2, "wrapping", self.wrapping);
  }
};

/// A table, or the inputs that the host must have unwrapped before it asks again.
struct OpenedTable {
  std::shared_ptr<Table> table;
  Findings findings;
  std::vector<NeededKey> neededKeys;
  std::vector<UnwrapOrder> unwrap;
};

Task<OpenedTable> openTable(const OpenRequest& request);

}  // namespace floorplan
