#include "inspect/span_writer.h"

#include <algorithm>

namespace floorplan {

void SpanWriter::beginRegion(const Region& region, std::string within) {
  region_ = region;
  within_ = std::move(within);
  at_ = region.bytes.start;
}

void SpanWriter::endRegion() {
  fillTo(region_.bytes.end);
  endRun();
}

void SpanWriter::beginPage(Range bytes, int page) {
  fillTo(bytes.start);
  endRun();
  page_ = page;
}

void SpanWriter::endPage(Range bytes) {
  fillTo(bytes.end);
  endRun();
  page_.reset();
}

void SpanWriter::beginRun(int64_t start) {
  json_.beginObject();
  json_.field("start", start);
  json_.field("within", page_ ? message(within_, " › page ", *page_) : within_);
  if (region_.rowGroup >= 0) {
    json_.field("rowGroup", region_.rowGroup);
    json_.field("leaf", region_.leaf);
  }
  json_.field("page", page_);
  json_.key("spans");
  json_.beginArray();
}

void SpanWriter::endRun() {
  if (!std::exchange(isInRun_, false)) return;
  json_.endArray();
  json_.endObject();
}

void SpanWriter::add(int64_t end, Bytes kind, Bytes name, Bytes value) {
  const Range bytes{at_, std::min(end, region_.bytes.end)};
  if (bytes.empty()) return;
  at_ = bytes.end;
  if (!wants(bytes)) return;
  if (!std::exchange(isInRun_, true)) beginRun(bytes.start);
  // Names are ASCII, so the host counts their characters as this does.
  const size_t repeated = std::ranges::mismatch(name, lastName_).in1 - name.begin();
  lastName_ = name;
  json_.beginArray();
  json_.value(bytes.size());
  json_.value(kind);
  json_.value(repeated);
  json_.value(name.substr(repeated));
  if (value.data()) json_.value(value);
  json_.endArray();
}

void SpanWriter::skip(Range bytes) {
  fillTo(bytes.start);
  at_ = std::max(at_, bytes.end);
}

void SpanWriter::addFields(const ThriftNode& root, int64_t offset) {
  std::string path;
  addNode({root, offset}, root, path);
}

void SpanWriter::addNode(ThriftPlace place, const ThriftNode& node, std::string& path) {
  const Range bytes = place.of(node);
  if (!node.isContainer()) return add(bytes.end, "field", path, node.text());
  ThriftNode storage;
  const std::span children = node.children(storage);
  const int64_t stop = bytes.end - (node.isStruct() ? 1 : 0);
  const int64_t first = children.empty() ? stop : place.of(children[0]).start;
  node.isStruct() ? add(first, "field", path)
                  : add(first, "field", path, message(Counted{std::ssize(children), "item"}));
  const size_t size = path.size();
  const Bytes dot = size > 0 && node.isStruct() ? "." : "";
  for (const ThriftNode& child : children) {
    if (!wants(place.of(child))) {
      skip(place.of(child));
      continue;
    }
    addNode(place, child, (path += dot) += child.label());
    path.resize(size);
  }
  add(bytes.end, "field", (path += dot) += "(end)");
}

}  // namespace floorplan
