#include "write/key_values.h"

#include <map>

#include "base/json_value.h"
#include "base/json_writer.h"
#include "codec/base64.h"
#include "format/writer_metadata.h"

namespace floorplan {
namespace {

constexpr Bytes kPandas = "pandas";
constexpr Bytes kHuggingFace = "huggingface";
constexpr Bytes kSparkSchema = "org.apache.spark.sql.parquet.row.metadata";

/// Arrow's Rust library keeps its keys only inside the embedded schema.
arrow::Metadata metadataOf(const File& file) {
  arrow::Metadata metadata;
  for (const KeyValue& entry : file.footer().keyValues()) metadata.emplace_back(entry.key, entry.value.value_or(""));
  for (const auto& entry : file.schema().arrowMetadata) {
    if (!arrow::find(metadata, entry.first)) metadata.push_back(entry);
  }
  return metadata;
}

/// The members of a JSON object, as text, to be changed and written again in their order.
class JsonObject {
 public:
  explicit JsonObject(JsonValue object = JsonValue()) {
    for (const auto& [key, value] : object.members()) add(key, value.text());
  }

  void add(Bytes key, std::string json) { members_.emplace_back(key, std::move(json)); }
  void remove(Bytes key) {
    std::erase_if(members_, [&](const auto& member) { return member.first == key; });
  }
  bool has(Bytes key) const { return arrow::find(members_, key).has_value(); }
  bool empty() const { return members_.empty(); }

  JsonObject& set(Bytes key, std::string json) {
    if (!has(key)) add(key, "");
    std::ranges::find(members_, key, [](const auto& member) { return Bytes(member.first); })->second = std::move(json);
    return *this;
  }

  std::string text() const {
    std::string text;
    for (const auto& [key, json] : members_) text += message(text.empty() ? "" : ",", toJson(key).view(), ":", json);
    return "{" + text + "}";
  }

 private:
  arrow::Metadata members_;
};

std::string jsonArray(std::span<const std::string> items) {
  std::string text;
  for (const std::string& item : items) text += message(text.empty() ? "" : ",", item);
  return "[" + text + "]";
}

std::string jsonString(Bytes text) { return std::string(toJson(text).view()); }

/// One key's JSON in one file, with its entries for columns by name.
struct Description {
  JsonDocument document;
  std::map<Bytes, JsonValue> columns;
};

Description describe(const File& file, Bytes key) {
  Description description{JsonDocument(arrow::find(metadataOf(file), key).value_or(""))};
  const JsonValue root = description.document.root();
  const JsonValue entries =
      key == kHuggingFace ? root["info"]["features"] : root[key == kSparkSchema ? "fields" : "columns"];
  for (const auto& [name, entry] : entries.members()) description.columns.emplace(name, entry);
  for (const JsonValue entry : entries.items())
    description.columns.emplace(entry["field_name"].string().value_or(entry["name"].string().value_or("")), entry);
  return description;
}

bool needsArrowSchema(const SharedColumn& column) {
  return std::ranges::any_of(column->elements,
                             [](const SchemaElement& element) { return element.refinement.arrow != nullptr; });
}

/// Several files' labels together may be more than the indices of any one can count.
void widenIndices(arrow::Field& field) {
  if (field.dictionary && field.dictionary->index.bits < 32) field.dictionary->index.bits = 32;
  for (arrow::Field& child : field.children) widenIndices(child);
}

std::optional<Bytes> sparkTypeOf(const Column& column) {
  constexpr std::pair<Bytes, Bytes> kTypes[] = {{"string", "string"},
                                                {"int64", "long"},
                                                {"int32", "integer"},
                                                {"double", "double"},
                                                {"date32[day]", "date"},
                                                {"timestamp[us]", "timestamp_ntz"},
                                                {"timestamp[us, UTC]", "timestamp"}};
  for (const auto& [ours, theirs] : kTypes) {
    if (column.typeName() == ours) return theirs;
  }
  return std::nullopt;
}

class Derivation {
 public:
  Derivation(const Table& table, const Projection& projection, WrittenRows rows)
      : table_(table), columns_(projection.columns), rows_(rows) {
    // In a table with a log, a file's metadata is about other names, types and rows than the table's.
    for (const Part& part : table.parts()) {
      if (part.file && !table.log()) parts_.push_back(&part);
    }
    for (const TableField field : projection.fields)
      origins_.push_back(field == TableField::of(table, field.column) ? originOf(field.column) : nullptr);
    origins_.resize(columns_.size());
  }

  arrow::Metadata run() {
    keepOtherKeys();
    add(kPandas, pandas());
    add(keys::kGeo, geo());
    add(kHuggingFace, huggingFace());
    add(kSparkSchema, sparkSchema());
    addCalendar();
    add(keys::kArrowSchema, arrowSchema());
    return std::move(metadata_);
  }

 private:
  const Column& column(size_t position) const { return *columns_[position]; }
  /// A rebuilt file's metadata may be a donor's, and so about other rows.
  bool hasEveryRow() const {
    return parts_.size() == 1 && !parts_[0]->file->isRebuilt() && rows_.count == table_.rowCount();
  }

  bool hasColumn(std::optional<Bytes> name) const {
    return std::ranges::any_of(columns_, [&](const SharedColumn& column) { return column->name() == name; });
  }

  bool hasSchemaOf(const Part& part) const {
    const auto isSame = [](const SharedColumn& column, const Column& stored) { return column.get() == &stored; };
    return std::ranges::equal(columns_, part.file->schema().columns, isSame);
  }

  void add(Bytes key, std::optional<std::string> value) {
    if (value) metadata_.emplace_back(key, std::move(*value));
  }

  /// The first file that has the column under the table's name and type. What it says of the column still holds.
  const Part* originOf(int column) const {
    const Column& written = table_.column(column);
    for (const Part* part : parts_) {
      if (part->columnOf[column] < 0) continue;
      const Column& stored = part->file->schema().columns[part->columnOf[column]];
      if (stored.name() == written.name() && stored.typeName() == written.typeName()) return part;
    }
    return nullptr;
  }

  const Description& descriptionIn(const Part& part, Bytes key) {
    const auto known = descriptions_.find({&part, key});
    return known != descriptions_.end()
               ? known->second
               : descriptions_.emplace(std::pair(&part, key), describe(*part.file, key)).first->second;
  }

  JsonValue entryOf(size_t position, Bytes key) {
    if (!origins_[position]) return JsonValue();
    const auto& entries = descriptionIn(*origins_[position], key).columns;
    const auto found = entries.find(column(position).name());
    return found == entries.end() ? JsonValue() : found->second;
  }

  /// The whole of a key's JSON, from the first file that has it and is a written column's origin.
  JsonValue rootOf(Bytes key) {
    for (const Part* origin : origins_) {
      const JsonValue root = origin ? descriptionIn(*origin, key).document.root() : JsonValue();
      if (root.isObject()) return root;
    }
    return JsonValue();
  }

  void keepOtherKeys() {
    constexpr Bytes kDerived[] = {kPandas,
                                  kHuggingFace,
                                  kSparkSchema,
                                  keys::kGeo,
                                  keys::kArrowSchema,
                                  keys::kSparkVersion,
                                  keys::kSparkLegacyDateTime,
                                  keys::kSparkLegacyInt96};
    constexpr Bytes kOtherSchemas[] = {"parquet.avro.schema", "avro.schema", "iceberg.schema",
                                       "parquet.proto.",      "thrift.",     "pig.schema"};
    if (parts_.empty()) return;
    metadata_ = metadataOf(*parts_[0]->file);
    const bool isSameSchema = hasSchemaOf(*parts_[0]);
    std::erase_if(metadata_, [&](const auto& entry) {
      const bool isSchema =
          std::ranges::any_of(kOtherSchemas, [&](Bytes start) { return entry.first.starts_with(start); });
      return std::ranges::contains(kDerived, entry.first) || (isSchema && !isSameSchema);
    });
    for (size_t i = 1; i < parts_.size() && !metadata_.empty(); ++i) {
      const arrow::Metadata other = metadataOf(*parts_[i]->file);
      std::erase_if(metadata_, [&](const auto& entry) { return arrow::find(other, entry.first) != entry.second; });
    }
  }

  /// A RangeIndex labels rows by their position, so it holds only for a run of one file's rows.
  std::optional<std::string> rangeIndex(JsonValue index) const {
    const auto start = index["start"].integer();
    const auto step = index["step"].integer();
    const auto stop = index["stop"].integer();
    if (!start || !step || !stop || *step == 0 || !rows_.first || parts_.size() > 1) return std::nullopt;
    const auto labelOf = [&](int64_t row) { return *start + (static_cast<__int128>(*step) * row); };
    const __int128 end = labelOf(table_.rowCount());
    if ((end - *stop) / *step != 0 || end != static_cast<int64_t>(end)) return std::nullopt;
    return JsonObject(index)
        .set("start", std::to_string(static_cast<int64_t>(labelOf(*rows_.first))))
        .set("stop", std::to_string(static_cast<int64_t>(labelOf(*rows_.first + rows_.count))))
        .text();
  }

  std::optional<std::string> pandas() {
    const JsonValue root = rootOf(kPandas);
    if (!root) return std::nullopt;
    std::vector<std::string> entries;
    std::set<Bytes> described;
    for (size_t i = 0; i < columns_.size(); ++i) {
      const JsonValue entry = entryOf(i, kPandas);
      if (entry && described.insert(column(i).name()).second) entries.push_back(entry.text());
    }
    std::vector<std::string> indexes;
    for (const JsonValue index : root["index_columns"].items()) {
      if (const auto name = index.string(); name && described.contains(*name)) indexes.push_back(index.text());
      if (const auto range = rangeIndex(index)) indexes.push_back(*range);
    }
    return JsonObject(root).set("index_columns", jsonArray(indexes)).set("columns", jsonArray(entries)).text();
  }

  std::string geoColumn(JsonValue entry) const {
    JsonObject object(entry);
    if (!hasEveryRow()) object.set("geometry_types", "[]").remove("bbox");
    const std::vector<JsonValue> path = entry["covering"]["bbox"]["xmin"].items();
    if (path.empty() || !hasColumn(path[0].string())) object.remove("covering");
    return object.text();
  }

  std::optional<std::string> geo() {
    JsonObject entries;
    std::optional<Bytes> primary;
    const JsonValue root = rootOf(keys::kGeo);
    for (size_t i = 0; i < columns_.size(); ++i) {
      const JsonValue entry = entryOf(i, keys::kGeo);
      if (!entry.isObject()) continue;
      entries.set(column(i).name(), geoColumn(entry));
      if (!primary || root["primary_column"].string() == column(i).name()) primary = column(i).name();
    }
    if (!primary) return std::nullopt;
    return JsonObject(root).set("primary_column", jsonString(*primary)).set("columns", entries.text()).text();
  }

  std::optional<std::string> huggingFace() {
    JsonObject features;
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (const JsonValue entry = entryOf(i, kHuggingFace)) features.add(column(i).name(), entry.text());
    }
    if (features.empty()) return std::nullopt;
    JsonObject root(rootOf(kHuggingFace));
    // The fingerprint names the dataset in Hugging Face's caches.
    if (!hasEveryRow() || !rows_.first || !hasSchemaOf(*parts_[0])) root.remove("fingerprint");
    return root.set("info", JsonObject(rootOf(kHuggingFace)["info"]).set("features", features.text()).text()).text();
  }

  /// Spark reads just the columns that this lists, so it must have them all or be left out.
  std::optional<std::string> sparkSchema() {
    const JsonValue root = rootOf(kSparkSchema);
    if (!root) return std::nullopt;
    std::vector<std::string> fields;
    for (size_t i = 0; i < columns_.size(); ++i) {
      JsonObject field(entryOf(i, kSparkSchema));
      if (field.empty()) {
        const std::optional<Bytes> type = sparkTypeOf(column(i));
        if (!type) return std::nullopt;
        field.set("name", jsonString(column(i).name())).set("type", jsonString(*type)).set("metadata", "{}");
      }
      fields.push_back(field.set("nullable", column(i).root.definedAt > 0 ? "true" : "false").text());
    }
    return JsonObject(root).set("fields", jsonArray(fields)).text();
  }

  /// Values in the legacy calendar are written as they were stored, and the keys say so.
  void addCalendar() {
    bool hasLegacyDates = false;
    bool hasLegacyInt96 = false;
    for (const SharedColumn& column : columns_) {
      for (const Leaf& leaf : column->leaves)
        (leaf.type.kind == Kind::Int96 ? hasLegacyInt96 : hasLegacyDates) |= leaf.type.hasLegacyCalendar;
    }
    const std::optional<Bytes> version =
        parts_.empty() ? std::nullopt : findValue(parts_[0]->file->footer().keyValues(), keys::kSparkVersion);
    if (!version && !hasLegacyDates && !hasLegacyInt96) return;
    // From this version on, Spark goes by the two keys alone.
    add(keys::kSparkVersion, std::string(std::max<Bytes>(version.value_or(""), "3.1.0")));
    if (hasLegacyDates) add(keys::kSparkLegacyDateTime, "");
    if (hasLegacyInt96) add(keys::kSparkLegacyInt96, "");
  }

  std::optional<std::string> arrowSchema() const {
    if (std::ranges::none_of(columns_, needsArrowSchema)) return std::nullopt;
    // pyarrow takes the table's metadata from here, and not from the footer.
    arrow::Schema schema{.metadata = metadata_};
    for (const SharedColumn& column : columns_) {
      schema.fields.push_back(arrowFieldOf(*column, column->root));
      if (parts_.size() > 1) widenIndices(schema.fields.back());
    }
    return encodeBase64(arrow::writeSchema(schema).view());
  }

  const Table& table_;
  std::span<const SharedColumn> columns_;
  WrittenRows rows_;
  std::vector<const Part*> parts_;
  std::vector<const Part*> origins_;
  std::map<std::pair<const Part*, Bytes>, Description> descriptions_;
  arrow::Metadata metadata_;
};

}  // namespace

arrow::Metadata deriveKeyValues(const Table& table, const Projection& projection, WrittenRows rows) {
  return Derivation(table, projection, rows).run();
}

}  // namespace floorplan
