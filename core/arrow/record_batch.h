#pragma once

#include <vector>

#include <optional>
#include "base/buffer.h"

namespace floorplan::arrow {

/// The arrays of one record batch or dictionary, added depth first: each one's node, and then its buffers.
class BatchBody {
 public:
  void addNode(size_t length, size_t nulls) {
    nodes_.push_back({static_cast<int64_t>(length), static_cast<int64_t>(nulls)});
  }

  /// Adds the buffer that `write` appends to the output that it is given.
  void addBuffer(auto write) {
    const size_t start = bytes_.size();
    write(bytes_);
    buffers_.push_back({static_cast<int64_t>(start), static_cast<int64_t>(bytes_.size() - start)});
    while (bytes_.size() % 8 != 0) bytes_.push(0);
  }

  /// Appends it as a message: a record batch, or the whole of the dictionary with this id.
  void finish(Output& out, size_t rows, std::optional<int64_t> dictionary = {}) const;

 private:
  /// Both `FieldNode` and `Buffer` in Message.fbs.
  struct Pair {
    int64_t first;
    int64_t second;
  };

  std::vector<Pair> nodes_;
  std::vector<Pair> buffers_;
  Output bytes_;
};

/// What ends an IPC stream.
void appendEndOfStream(Output& out);

}  // namespace floorplan::arrow
