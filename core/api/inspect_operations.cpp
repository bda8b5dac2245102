#include "api/call.h"
#include "inspect/advice.h"
#include "inspect/annotate.h"
#include "inspect/chunk_facts.h"
#include "inspect/footer_tree.h"
#include "inspect/group_bounds.h"
#include "inspect/overview.h"
#include "inspect/page_detail.h"
#include "inspect/page_list.h"
#include "inspect/regions.h"
#include "inspect/schema_nodes.h"
#include "inspect/schema_text.h"

namespace floorplan {
namespace {

int64_t required(const Call& call, const char* name) {
  const auto number = call.arguments().get<int64_t>(name, -1);
  if (number < 0) fail(Cause::BadQuery, "Expected a whole number, zero or more, for ", name, ".");
  return number;
}

int position(const Call& call, const char* name) {
  return static_cast<int>(std::min<int64_t>(required(call, name), INT32_MAX));
}

Inspected inspectedBy(const Call& call) { return {call.table(), call.arguments().get<int>("file")}; }

Chunk chunkOf(const Call& call, const Inspected& inspected) {
  return inspected.chunk(position(call, "rowGroup"), position(call, "leaf"));
}

/// The positions that `offset` and `limit` ask for.
Range stretch(const Call& call, int64_t usualLimit) {
  return Range{0, call.arguments().get<int64_t>("limit", usualLimit)}.shifted(call.arguments().get<int64_t>("offset"));
}

/// Cut to the source's end.
Range byteRange(const Call& call, const Source& source) {
  const Range bytes{required(call, "start"), required(call, "end")};
  if (bytes.start > std::min(bytes.end, source.size())) {
    fail(Cause::BadQuery, "Expected a start of at most ", std::min(bytes.end, source.size()), ", found ", bytes.start,
         ".");
  }
  return bytes.within({0, source.size()});
}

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

Task<> leafTotals(Call& call) {
  JsonWriter json(call.json());
  co_await writeLeafTotals(json, inspectedBy(call));
}

Task<> bounds(Call& call) {
  JsonWriter json(call.json());
  co_await writeGroupBounds(json, inspectedBy(call), position(call, "leaf"));
}

Task<> layout(Call& call) {
  const auto regions = co_await regionsOf(inspectedBy(call));
  for (Output& array : layoutArrays(*regions)) call.attach(std::move(array));
}

Task<> pages(Call& call) {
  const Inspected inspected = inspectedBy(call);
  const Chunk chunk = chunkOf(call, inspected);
  const auto list = co_await listPages(inspected, chunk);
  JsonWriter json(call.json());
  json.beginArray();
  for (size_t page = 0; page < list->size(); ++page) {
    json.beginObject();
    writePageFields(json, *list, page, inspected.rowsOf(chunk.rowGroup));
    json.endObject();
  }
  json.endArray();
}

Task<> page(Call& call) {
  constexpr int64_t kUsualEntries = 100;
  const Inspected inspected = inspectedBy(call);
  JsonWriter json(call.json());
  co_await writePageDetail(json, inspected, chunkOf(call, inspected), position(call, "page"),
                           stretch(call, kUsualEntries));
}

Task<> locate(Call& call) {
  JsonWriter json(call.json());
  co_await writeCellPlaces(json, call.table(), required(call, "row"), call.column());
}

/// Even a file that could not be read has bytes.
Task<> bytes(Call& call) {
  const auto file = call.arguments().get<int>("file");
  checkPosition("file", file, std::ssize(call.table().parts()));
  const Source& source = *call.table().parts()[file].source;
  const SharedBytes read = co_await source.read(byteRange(call, source));
  Output copy(read.size());
  read.view.copy(copy.data(), copy.size());
  call.attach(std::move(copy));
}

Task<> annotate(Call& call) {
  const Inspected inspected = inspectedBy(call);
  JsonWriter json(call.json());
  co_await writeSpans(json, inspected, byteRange(call, inspected.file().source()));
}

Task<> footerTree(Call& call) {
  JsonWriter json(call.json());
  co_return writeFooterNodes(json, inspectedBy(call), call.arguments().get<std::vector<int>>("path"),
                             stretch(call, INT32_MAX));
}

Task<> footer(Call& call) { call.attach(co_await footerJson(inspectedBy(call))); }

/// For JSON it gives the value, which the host lays out.
Task<> schemaText(Call& call) {
  const Inspected inspected = inspectedBy(call);
  const Schema& schema = inspected.file().schema();
  JsonWriter json(call.json());
  switch (call.arguments().get<SchemaFormat>("format")) {
    case SchemaFormat::Parquet: co_return json.value(parquetMessage(schema));
    case SchemaFormat::Sql: co_return json.value(createTableSql(schema, inspected.part().path));
    case SchemaFormat::Json: co_return writeSchemaNodes(json, inspected);
  }
}

Task<> advice(Call& call) {
  JsonWriter json(call.json());
  co_await writeAdvice(json, inspectedBy(call));
}

}  // namespace

Operations inspectOperations() {
  static constexpr Operation kOperations[] = {{"overview", overview},
                                              {"chunks", chunks},
                                              {"leafTotals", leafTotals},
                                              {"bounds", bounds},
                                              {"layout", layout},
                                              {"pages", pages},
                                              {"page", page},
                                              {"locate", locate},
                                              {"bytes", bytes},
                                              {"annotate", annotate},
                                              {"footerTree", footerTree},
                                              {"footerJson", footer},
                                              {"schemaText", schemaText},
                                              {"advice", advice}};
  return kOperations;
}

}  // namespace floorplan
