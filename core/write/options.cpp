#include "write/options.h"

#include <map>

#include "write/value_summary.h"

namespace floorplan {
namespace {

bool isNewer(Encoding encoding) { return encoding >= Encoding::DeltaBinaryPacked && !usesDictionary(encoding); }

/// A reader of the source knows its codec, and the newer encodings if it has any.
WriteOptions optionsLike(const Table& table) {
  WriteOptions options;
  if (table.groups().empty() || !table.parts()[table.groups()[0].part].file) return options;
  const Group& group = table.groups()[0];
  const File& file = *table.partOf(group).file;
  std::map<Codec, int64_t> bytes;
  for (int leaf = 0; leaf < file.schema().leafCount(); ++leaf) {
    const std::optional<Chunk> chunk = file.outline(group.rowGroup, leaf);
    if (!chunk) continue;
    bytes[nearestWritten(chunk->meta.codec)] += chunk->bytes.size();
    options.triesDeltas |= std::ranges::any_of(chunk->meta.encodings, isNewer);
  }
  // Writers leave only the columns that would not shrink without a codec.
  if (bytes.size() > 1) bytes.erase(Codec::Uncompressed);
  const auto most = std::ranges::max_element(bytes, {}, [](const auto& entry) { return entry.second; });
  if (most != bytes.end()) options.compression.codec = most->first;
  return options;
}

/// The position in the written file of one of a table column's leaves.
std::optional<int32_t> writtenLeaf(const Projection& projection, int column, int leaf) {
  for (int32_t before = 0; const TableField& written : projection.fields) {
    const int within = leaf - written.field->firstLeaf;
    if (written.column == column && within >= 0 && within < written.field->leafCount) return before + within;
    before += written.field->leafCount;
  }
  return std::nullopt;
}

/// Empty if the type can have a Bloom filter.
Bytes whyNoBloomFilter(const ValueType& type) {
  constexpr int kMostDigits = 38;
  if (type.kind == Kind::Boolean) return "it is boolean";
  if (type.kind == Kind::Decimal && type.precision > kMostDigits)
    return "DuckDB looks a decimal of over 38 digits up as a double, and would lose rows";
  return "";
}

/// Of a nested field, the leaves that can have one.
void addBloomLeaves(WriteOptions& options, const Table& table, const Projection& projection, TableField field) {
  for (int leaf = field.field->firstLeaf; leaf < field.field->firstLeaf + field.field->leafCount; ++leaf) {
    const Leaf& own = table.column(field.column).leaves[leaf];
    const std::optional<int32_t> written = writtenLeaf(projection, field.column, leaf);
    if (!written) fail(Cause::BadQuery, "A Bloom filter is asked for ", own.path, ", which is not written.");
    const Bytes obstacle = whyNoBloomFilter(own.type);
    if (obstacle.empty())
      options.bloomLeaves.push_back(*written);
    else if (field.field->leafCount == 1)
      fail(Cause::BadQuery, own.path, " cannot have a Bloom filter: ", obstacle, ".");
  }
}

/// Whether Floorplan sorts the type in the order that Parquet defines for it.
bool hasParquetOrder(const ValueType& type) {
  return hasOrder(type) && !type.hasLegacyCalendar && (!type.isText() || type.comparesAsBytes());
}

/// As many of the first keys as `sorting_columns` can name.
std::vector<SortingColumn> sortingOf(const Table& table, const Projection& projection,
                                     std::span<const SortedField> sort) {
  std::vector<SortingColumn> sorting;
  for (const SortedField& key : sort) {
    const TableField field = findField(table, key.field);
    const FieldType type = field.type(table);
    const std::optional<int32_t> leaf = writtenLeaf(projection, field.column, field.field->firstLeaf);
    if (!leaf || !type.isFlat() || !hasParquetOrder(type.value())) break;
    sorting.push_back({*leaf, key.descending, false});
  }
  return sorting;
}

}  // namespace

WriteOptions chooseOptions(const Table& table, const Projection& projection, const WriteRequest& request) {
  WriteOptions options = optionsLike(table);
  options.compression = {request.codec.value_or(options.compression.codec), request.level};
  checkCompression(options.compression);
  options.triesDeltas = request.triesDeltas.value_or(options.triesDeltas);
  if (request.groupRows == 0) fail(Cause::BadQuery, "A row group must have at least one row.");
  options.groupRows = request.groupRows;
  for (const TableField field : findFields(table, request.bloom)) addBloomLeaves(options, table, projection, field);
  options.sorting = sortingOf(table, projection, request.sort);
  return options;
}

}  // namespace floorplan
