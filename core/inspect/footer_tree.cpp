#include "inspect/footer_tree.h"

namespace floorplan {
namespace {

int64_t offsetOfFields(const File& file) {
  const Footer& footer = file.footer();
  if (!footer.isEncrypted) return file.footerBytes().start;
  const auto crypto = ThriftNode::parse(Structure::FileCryptoMetaData, footer.stored.view, 0, nullptr);
  return file.footerBytes().start + std::ssize(crypto->bytes) + kCiphertextOffset;
}

void open(JsonWriter& json, const ThriftNode& node) { node.isStruct() ? json.beginObject() : json.beginArray(); }
void close(JsonWriter& json, const ThriftNode& node) { node.isStruct() ? json.endObject() : json.endArray(); }

void writeValue(JsonWriter& json, const ThriftNode& node) {
  if (!node.isContainer()) return node.isBare() ? json.raw(node.text()) : json.value(node.text(INT32_MAX));
  ThriftNode storage;
  open(json, node);
  for (const ThriftNode& child : node.children(storage)) {
    if (node.isStruct()) json.key(child.label());
    writeValue(json, child);
  }
  close(json, node);
}

/// The same, pausing between the nodes that are known.
Task<> writeLargeValue(JsonWriter& json, const ThriftNode& node) {
  if (std::ssize(node.bytes) < 64 * kKiB || node.known.empty()) co_return writeValue(json, node);
  open(json, node);
  for (const ThriftNode& child : node.known) {
    co_await yieldToHost();
    if (node.isStruct()) json.key(child.label());
    co_await writeLargeValue(json, child);
  }
  close(json, node);
}

}  // namespace

std::shared_ptr<const ThriftNode> footerTreeOf(const Inspected& inspected) {
  constexpr int kDepthOfChunks = 4;
  const LruCache::Key key = inspected.keyOf(Inspected::Memo::FooterTree);
  if (auto known = pageCache().general().find<ThriftNode>(key)) return known;
  const Footer& footer = inspected.file().footer();
  auto root = ThriftNode::parse(Structure::FileMetaData, footer.plain.view, kDepthOfChunks, nullptr, &*footer.schema);
  if (!root) fail(Cause::FooterDamaged, "Expected a footer, found bytes that are not Thrift.");
  const auto tree = std::make_shared<const ThriftNode>(std::move(*root));
  pageCache().general().put(key, tree, tree->memory());
  return tree;
}

void writeTreeNodes(JsonWriter& json, ThriftPlace place, std::span<const ThriftNode> nodes, bool isDeep) {
  json.beginArray();
  for (const ThriftNode& node : nodes) {
    ThriftNode storage;
    const std::span children = node.children(storage);
    json.beginObject();
    json.field("name", node.label());
    if (!node.isContainer()) json.field("value", node.text());
    json.field("start", place.of(node).start);
    json.field("end", place.of(node).end);
    json.field("childCount", children.size());
    if (isDeep && !children.empty()) {
      json.key("children");
      writeTreeNodes(json, place, children, true);
    }
    json.endObject();
  }
  json.endArray();
}

void writeFooterNodes(JsonWriter& json, const Inspected& inspected, std::span<const int> path, Range wanted) {
  const auto root = footerTreeOf(inspected);
  std::span<const ThriftNode> nodes;
  if (!inspected.file().isRebuilt()) nodes = root->known;
  std::vector<ThriftNode> storage(path.size());
  for (size_t step = 0; step < path.size(); ++step) {
    checkPosition("position in the footer's tree", path[step], std::ssize(nodes));
    nodes = nodes[path[step]].children(storage[step]);
  }
  wanted = wanted.within({0, std::ssize(nodes)});
  nodes = wanted.empty() ? nodes.first(0) : nodes.subspan(wanted.start, wanted.size());
  writeTreeNodes(json, {*root, offsetOfFields(inspected.file())}, nodes, false);
}

Task<Output> footerJson(const Inspected& inspected) {
  const auto root = footerTreeOf(inspected);
  Output out;
  JsonWriter json(out);
  co_await writeLargeValue(json, *root);
  co_return out;
}

}  // namespace floorplan
