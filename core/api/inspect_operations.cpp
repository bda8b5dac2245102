#include "api/call.h"
#include "inspect/chunk_facts.h"
#include "inspect/overview.h"

namespace floorplan {
namespace {

int number(const Call& call, const char* name, int otherwise = 0) { return call.arguments().get<int>(name, otherwise); }

Inspected inspectedBy(const Call& call) { return {call.table(), number(call, "file")}; }

/// All of `count` things unless the caller names some.
Range positions(const Call& call, const char* name, int count) {
  return call.arguments().get<Range>(name, {0, count}).within({0, count});
}

Task<> overview(Call& call) {
  JsonWriter json(call.json());
  co_await writeOverview(json, inspectedBy(call));
}

Task<> chunks(Call& call) {
  const Inspected inspected = inspectedBy(call);
  const Range groups = positions(call, "rowGroups", inspected.rowGroupCount());
  const Range leaves = positions(call, "leaves", inspected.leafCount());
  JsonWriter json(call.json());
  json.beginArray();
  for (int64_t group = groups.start; group < groups.end; ++group) {
    co_await yieldToHost();
    for (int64_t leaf = leaves.start; leaf < leaves.end; ++leaf)
      writeChunk(json, inspected, static_cast<int>(group), static_cast<int>(leaf));
  }
  json.endArray();
}

}  // namespace

Operations inspectOperations() {
  static constexpr Operation kOperations[] = {{"overview", overview}, {"chunks", chunks}};
  return kOperations;
}

}  // namespace floorplan
