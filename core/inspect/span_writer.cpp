#include "inspect/span_writer.h"

namespace floorplan {

void SpanWriter::beginRegion(const Region& region, std::string within) {
  region_ = region;
  within_ = regionName_ = std::move(within);
  at_ = region.bytes.start;
}

void SpanWriter::beginPage(Range bytes, int page) {
  fillTo(bytes.start);
  page_ = page;
  within_ = message(regionName_, " › page ", page);
}

void SpanWriter::endPage(Range bytes) {
  fillTo(bytes.end);
  page_.reset();
  within_ = regionName_;
}

void SpanWriter::add(int64_t end, Bytes kind, Bytes name, Bytes value) {
  const Range bytes{at_, std::min(end, region_.bytes.end)};
  if (bytes.empty()) return;
  at_ = bytes.end;
  if (!wants(bytes)) return;
  json_.beginObject();
  json_.field("start", bytes.start);
  json_.field("end", bytes.end);
  json_.field("kind", kind);
  json_.field("name", name);
  if (value.data()) json_.field("value", value);
  json_.field("within", within_);
  if (region_.rowGroup >= 0) {
    json_.field("rowGroup", region_.rowGroup);
    json_.field("leaf", region_.leaf);
  }
  json_.field("page", page_);
  json_.endObject();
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
