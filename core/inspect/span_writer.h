#pragma once

#include "base/json_writer.h"
#include "inspect/regions.h"
#include "inspect/thrift_node.h"

namespace floorplan {

/// Writes the `ByteSpan`s that touch a window. Whatever a file claims, they are in order and cover each byte once:
/// a span is cut to its region and to what the last one left, and a hole before it becomes a span of its own.
///
/// A mebibyte of footer has 400,000 spans, so they go in short: in runs that say once where they are, each span as
/// `[size, kind, how much of the last name it repeats, the rest of its name, value]`.
class SpanWriter {
 public:
  SpanWriter(JsonWriter& json, Range window) : json_(json), window_(window) {}

  Range window() const { return window_; }
  bool wants(Range bytes) const { return bytes.overlaps(window_); }

  void beginRegion(const Region& region, std::string within);
  void endRegion();
  void beginPage(Range bytes, int page);
  void endPage(Range bytes);

  /// Names the bytes from the last span to `end`.
  void add(int64_t end, Bytes kind, Bytes name, Bytes value = {});
  /// Names each field of a struct that starts at `offset`.
  void addFields(const ThriftNode& root, int64_t offset);
  /// Passes over bytes outside the window.
  void skip(Range bytes);
  /// Where the next span starts.
  int64_t position() const { return at_; }

 private:
  void fillTo(int64_t offset) { add(offset, "unaccounted", "unaccounted bytes"); }
  void beginRun(int64_t start);
  void endRun();
  void addNode(ThriftPlace place, const ThriftNode& node, std::string& path);

  JsonWriter& json_;
  Range window_;
  Region region_;
  std::string within_;
  std::optional<int> page_;
  int64_t at_ = 0;
  bool isInRun_ = false;
  std::string lastName_;
};

}  // namespace floorplan
