#include "api/operation.h"
#include "inspect/advice.h"
#include "inspect/annotate.h"
#include "inspect/chunk_facts.h"
#include "inspect/depiction.h"
#include "inspect/footer_tree.h"
#include "inspect/group_bounds.h"
#include "inspect/lookups.h"
#include "inspect/overview.h"
#include "inspect/page_detail.h"
#include "inspect/page_list.h"
#include "inspect/regions.h"
#include "inspect/schema_nodes.h"
#include "inspect/schema_text.h"
#include "scan/scanner.h"

namespace floorplan {
namespace {

/// Users' options come here as they are, so a number that must be given starts as this, which no caller can send.
constexpr int kAbsent = -1;

template <class Number>
Number required(Number number, const char* name) {
  if (number == kAbsent) fail(Cause::BadQuery, "Expected a whole number, zero or more, for ", name, ".");
  return number;
}

struct InFile {
  std::optional<int32_t> file;

  void fields(this auto& self, auto&& f) { f(1, "file", self.file); }
};

Inspected inspectedBy(const Call& call, InFile in) { return {call.table(), in.file.value_or(0)}; }

struct ChunkRef {
  InFile in;
  int32_t rowGroup = kAbsent;
  int32_t leaf = kAbsent;

  void fields(this auto& self, auto&& f) {
    self.in.fields(f);
    f(1, "rowGroup", self.rowGroup);
    f(2, "leaf", self.leaf);
  }
};

Chunk chunkOf(const Inspected& inspected, const ChunkRef& chunk) {
  return inspected.chunk(required(chunk.rowGroup, "rowGroup"), required(chunk.leaf, "leaf"));
}

struct Paging {
  std::optional<int64_t> offset;
  std::optional<int64_t> limit;

  void fields(this auto& self, auto&& f) {
    f(1, "offset", self.offset);
    f(2, "limit", self.limit);
  }
};

Range positionsOf(Paging paging, int64_t usualLimit) {
  return Range{0, paging.limit.value_or(usualLimit)}.shifted(paging.offset.value_or(0));
}

struct BytesArguments {
  InFile in;
  int64_t start = kAbsent;
  int64_t end = kAbsent;

  void fields(this auto& self, auto&& f) {
    self.in.fields(f);
    f(1, "start", self.start);
    f(2, "end", self.end);
  }
};

/// Cut to the source's end.
Range byteRange(const BytesArguments& arguments, const Source& source) {
  const Range bytes{required(arguments.start, "start"), required(arguments.end, "end")};
  if (bytes.start > std::min(bytes.end, source.size())) {
    fail(Cause::BadQuery, "Expected a start of at most ", std::min(bytes.end, source.size()), ", found ", bytes.start,
         ".");
  }
  return bytes.within({0, source.size()});
}

/// All of `count` things unless the caller names some.
Range someOf(std::optional<Range> named, int count) { return named.value_or(Range{0, count}).within({0, count}); }

Task<JsonText> overview(Call& call, const InFile& arguments) {
  JsonText reply;
  JsonWriter json(reply.text);
  co_await writeOverview(json, inspectedBy(call, arguments));
  co_return reply;
}

struct ChunksArguments {
  InFile in;
  std::optional<Range> rowGroups;
  std::optional<Range> leaves;

  void fields(this auto& self, auto&& f) {
    self.in.fields(f);
    f(1, "rowGroups", self.rowGroups);
    f(2, "leaves", self.leaves);
  }
};

Task<JsonText> chunks(Call& call, const ChunksArguments& arguments) {
  const Inspected inspected = inspectedBy(call, arguments.in);
  const Range groups = someOf(arguments.rowGroups, inspected.rowGroupCount());
  const Range leaves = someOf(arguments.leaves, inspected.leafCount());
  JsonText reply;
  JsonWriter json(reply.text);
  json.beginArray();
  for (int64_t group = groups.start; group < groups.end; ++group) {
    co_await yieldToHost();
    for (int64_t leaf = leaves.start; leaf < leaves.end; ++leaf)
      writeChunk(json, inspected, static_cast<int>(group), static_cast<int>(leaf));
  }
  json.endArray();
  co_return reply;
}

Task<JsonText> leafTotals(Call& call, const InFile& arguments) {
  JsonText reply;
  JsonWriter json(reply.text);
  co_await writeLeafTotals(json, inspectedBy(call, arguments));
  co_return reply;
}

struct LeafArguments {
  InFile in;
  int32_t leaf = kAbsent;

  void fields(this auto& self, auto&& f) {
    self.in.fields(f);
    f(1, "leaf", self.leaf);
  }
};

Task<JsonText> bounds(Call& call, const LeafArguments& arguments) {
  JsonText reply;
  JsonWriter json(reply.text);
  co_await writeGroupBounds(json, inspectedBy(call, arguments.in), required(arguments.leaf, "leaf"));
  co_return reply;
}

Task<std::vector<Lookup>> lookups(Call& call, const LeafArguments& arguments) {
  co_return co_await tryLookups(inspectedBy(call, arguments.in), required(arguments.leaf, "leaf"));
}

/// The stored bytes of each column, in all the files.
Task<std::vector<int64_t>> columnSizes(Call& call, const NoArguments&) {
  const Table& table = call.table();
  co_await call.loadRows(Range{0, table.rowCount()});
  std::vector<int64_t> sizes(table.columnCount());
  for (const Group& group : table.groups()) {
    co_await yieldToHost();
    for (int column = 0; column < table.columnCount(); ++column) sizes[column] += table.sizeOf(group, column).stored;
  }
  co_return sizes;
}

Task<> layout(Call& call, const InFile& arguments) {
  const auto regions = co_await regionsOf(inspectedBy(call, arguments));
  for (Output& array : layoutArrays(*regions)) call.attach(std::move(array));
}

Task<JsonText> pages(Call& call, const ChunkRef& arguments) {
  const Inspected inspected = inspectedBy(call, arguments.in);
  const Chunk chunk = chunkOf(inspected, arguments);
  const auto list = co_await listPages(inspected, chunk);
  JsonText reply;
  JsonWriter json(reply.text);
  json.beginArray();
  for (size_t page = 0; page < list->size(); ++page) {
    json.beginObject();
    writePageFields(json, *list, page, inspected, chunk.rowGroup);
    json.endObject();
  }
  json.endArray();
  co_return reply;
}

struct PageArguments {
  ChunkRef chunk;
  Paging entries;
  int32_t page = kAbsent;
  std::optional<int64_t> row;

  void fields(this auto& self, auto&& f) {
    self.chunk.fields(f);
    self.entries.fields(f);
    f(1, "page", self.page);
    f(2, "row", self.row);
  }
};

Task<JsonText> page(Call& call, const PageArguments& arguments) {
  constexpr int64_t kUsualEntries = 100;
  const Inspected inspected = inspectedBy(call, arguments.chunk.in);
  JsonText reply;
  JsonWriter json(reply.text);
  co_await writePageDetail(json, inspected, chunkOf(inspected, arguments.chunk), required(arguments.page, "page"),
                           positionsOf(arguments.entries, kUsualEntries), arguments.row);
  co_return reply;
}

struct LocateArguments {
  int64_t row = kAbsent;
  int32_t column = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "row", self.row);
    f(2, "column", self.column);
  }
};

Task<JsonText> locate(Call& call, const LocateArguments& arguments) {
  JsonText reply;
  JsonWriter json(reply.text);
  co_await writeCellPlaces(json, call.table(), required(arguments.row, "row"), call.column(arguments.column));
  co_return reply;
}

struct DepictArguments {
  FieldName column;
  std::optional<int32_t> preview;
  std::optional<int32_t> limit;
  /// The attachments whose media types start with this come with their bytes.
  std::optional<std::string> bytesOf;

  void fields(this auto& self, auto&& f) {
    f(1, "column", self.column);
    f(2, "preview", self.preview);
    f(3, "limit", self.limit);
    f(4, "bytesOf", self.bytesOf);
  }
};

/// The first blob lists the rows. The reply has a blob for each attachment, which is empty unless it was asked for.
Task<std::vector<std::optional<Depiction>>> depictCells(Call& call, const DepictArguments& arguments) {
  constexpr int32_t kUsualLimit = 100;
  const Table& table = call.table();
  const TableField field = findField(table, arguments.column);
  const DepictionLimits limits{static_cast<size_t>(arguments.preview.value_or(INT32_MAX)),
                               static_cast<size_t>(arguments.limit.value_or(kUsualLimit))};
  const RowSet rows = co_await call.loadRows(std::nullopt);
  const std::vector<Batch> batches = co_await gather(table, {&field, 1}, rows, {.purpose = Purpose::Window});
  const Meanings meanings(table);
  std::vector<std::optional<Depiction>> depictions;
  for (const Batch& batch : batches) {
    for (size_t row = 0; row < batch.size; ++row)
      depictions.push_back(depict(meanings, field.type(table), *batch.vectors[0], row, limits));
  }
  for (const std::optional<Depiction>& depiction : depictions) {
    if (!depiction) continue;
    for (const Attachment& attachment : depiction->attachments) {
      Output bytes;
      if (arguments.bytesOf && attachment.mediaType.starts_with(*arguments.bytesOf)) bytes += attachment.bytes;
      call.attach(std::move(bytes));
    }
  }
  co_return depictions;
}

/// Even a file that could not be read has bytes.
Task<> bytes(Call& call, const BytesArguments& arguments) {
  const int file = arguments.in.file.value_or(0);
  checkPosition("file", file, std::ssize(call.table().parts()));
  const Source& source = *call.table().parts()[file].source;
  const SharedBytes read = co_await source.read(byteRange(arguments, source));
  Output copy(read.size());
  read.view.copy(copy.data(), copy.size());
  call.attach(std::move(copy));
}

Task<JsonText> annotate(Call& call, const BytesArguments& arguments) {
  const Inspected inspected = inspectedBy(call, arguments.in);
  JsonText reply;
  JsonWriter json(reply.text);
  co_await writeSpans(json, inspected, byteRange(arguments, inspected.file().source()));
  co_return reply;
}

struct FooterTreeArguments {
  InFile in;
  Paging children;
  std::optional<std::vector<int>> path;

  void fields(this auto& self, auto&& f) {
    self.in.fields(f);
    self.children.fields(f);
    f(1, "path", self.path);
  }
};

JsonText footerTree(Call& call, const FooterTreeArguments& arguments) {
  JsonText reply;
  JsonWriter json(reply.text);
  writeFooterNodes(json, inspectedBy(call, arguments.in), arguments.path.value_or(std::vector<int>()),
                   positionsOf(arguments.children, INT32_MAX));
  return reply;
}

Task<> footer(Call& call, const InFile& arguments) { call.attach(co_await footerJson(inspectedBy(call, arguments))); }

struct SchemaTextArguments {
  InFile in;
  SchemaFormat format{};

  void fields(this auto& self, auto&& f) {
    self.in.fields(f);
    f(1, "format", self.format);
  }
};

/// For JSON it gives the value, which the host lays out.
JsonText schemaText(Call& call, const SchemaTextArguments& arguments) {
  const Inspected inspected = inspectedBy(call, arguments.in);
  const Schema& schema = inspected.file().schema();
  JsonText reply;
  JsonWriter json(reply.text);
  switch (arguments.format) {
    case SchemaFormat::Parquet: json.value(parquetMessage(schema)); break;
    case SchemaFormat::Sql: json.value(createTableSql(schema, inspected.part().path)); break;
    case SchemaFormat::Json: writeSchemaNodes(json, inspected); break;
  }
  return reply;
}

Task<JsonText> advice(Call& call, const InFile& arguments) {
  JsonText reply;
  JsonWriter json(reply.text);
  co_await writeAdvice(json, inspectedBy(call, arguments));
  co_return reply;
}

}  // namespace

Operations inspectOperations() {
  // clang-format off
  static constexpr Operation kOperations[] = {
      operation<overview>("overview"),
      operation<chunks>("chunks"),
      operation<leafTotals>("leafTotals"),
      operation<bounds>("bounds"),
      operation<lookups>("lookups"),
      operation<columnSizes>("columnSizes"),
      operation<layout>("layout"),
      operation<pages>("pages"),
      operation<page>("page"),
      operation<locate>("locate"),
      operation<depictCells>("depict"),
      operation<bytes>("bytes"),
      operation<annotate>("annotate"),
      operation<footerTree>("footerTree"),
      operation<footer>("footerJson"),
      operation<schemaText>("schemaText"),
      operation<advice>("advice"),
  };
  // clang-format on
  return kOperations;
}

}  // namespace floorplan
