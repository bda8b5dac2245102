#include <flatbuffers/table.h>
#include <flatbuffers/verifier.h>

#include "arrow/message.h"
#include "arrow/schema.h"
#include "base/finding.h"
#include "base/limits.h"

namespace floorplan::arrow {
namespace {

void require(bool isValid) {
  if (!isValid) fail(Cause::MetadataMismatch, "not an Arrow schema");
}

/// What the tables of one message share.
struct Buffer {
  flatbuffers::Verifier verifier;
  /// Tables and strings may be referred to many times over, so a small message could spell an endless schema.
  int64_t budget;

  void spend(size_t bytes) { require((budget -= static_cast<int64_t>(bytes)) >= 0); }
};

/// A FlatBuffers table, each of whose fields is verified as it is read. One that is absent has only defaults.
class Table {
 public:
  Table(Buffer& buffer, const flatbuffers::Table* table) : buffer_(buffer), table_(table) {
    if (!table) return;
    require(table->VerifyTableStart(buffer.verifier) && buffer.verifier.EndTable());
    buffer.spend(4);
  }

  explicit operator bool() const { return table_ != nullptr; }

  template <class T>
  T number(int position, T usual = 0) const {
    if (!table_) return usual;
    require(table_->VerifyField<T>(buffer_.verifier, slot(position), sizeof(T)));
    return table_->GetField<T>(slot(position), usual);
  }
  bool has(int position) const { return table_ && table_->CheckField(slot(position)); }
  bool flag(int position) const { return number<uint8_t>(position) != 0; }
  Table table(int position) const { return {buffer_, pointer<flatbuffers::Table>(position)}; }

  std::string string(int position) const {
    const auto* text = pointer<flatbuffers::String>(position);
    if (!text) return "";
    require(buffer_.verifier.VerifyString(text));
    buffer_.spend(text->size());
    return text->str();
  }

  std::vector<Table> tables(int position) const {
    const auto* list = pointer<flatbuffers::Vector<flatbuffers::Offset<flatbuffers::Table>>>(position);
    require(buffer_.verifier.VerifyVector(list));
    std::vector<Table> tables;
    for (uint32_t i = 0; list && i < list->size(); ++i) {
      require(buffer_.verifier.VerifyOffset(list->Data(), i * sizeof(flatbuffers::uoffset_t)) != 0);
      tables.emplace_back(buffer_, list->Get(i));
    }
    return tables;
  }

 private:
  template <class T>
  const T* pointer(int position) const {
    if (!table_) return nullptr;
    require(table_->VerifyOffset(buffer_.verifier, slot(position)));
    return table_->GetPointer<const T*>(slot(position));
  }

  Buffer& buffer_;
  const flatbuffers::Table* table_;
};

int16_t readUnit(const Table& table, int16_t usual) {
  const auto unit = table.number(0, usual);
  require(unit >= 0 && unit <= 3);
  return unit;
}

Type readType(TypeId id, const Table& table) {
  using enum TypeId;
  switch (id) {
    case Int: return {.id = id, .bits = table.number<int32_t>(0), .isSigned = table.flag(1)};
    case FloatingPoint: return {.id = id, .bits = 16 << readUnit(table, 0)};
    case Decimal:
      return {.id = id, .bits = table.number(2, 128), .precision = table.number(0, 0), .scale = table.number(1, 0)};
    case Date: return {.id = id, .bits = readUnit(table, 1) == 0 ? 32 : 64};
    case Time: return {.id = id, .bits = table.number(1, 32), .unit = readUnit(table, 1)};
    case Timestamp: return {.id = id, .unit = readUnit(table, 0), .zone = table.string(1)};
    case Interval: return {.id = id, .unit = readUnit(table, 0)};
    case Duration: return {.id = id, .unit = readUnit(table, 1)};
    case FixedSizeBinary:
    case FixedSizeList: return {.id = id, .size = table.number(0, 0)};
    case Map: return {.id = id, .keysSorted = table.flag(0)};
    default: return {.id = id};
  }
}

/// Arrow's own readers refuse a whole file for one type that they cannot make.
void requireLegal(const Type& type) {
  const auto hasBits = [&](int32_t least, int32_t most) {
    return type.bits >= least && type.bits <= most && std::has_single_bit(static_cast<uint32_t>(type.bits));
  };
  require(type.id != TypeId::None && type.id <= TypeId::LargeListView && type.size >= 0);
  if (type.id == TypeId::Int) require(hasBits(8, 128));
  if (type.id == TypeId::Time) require(type.bits == (type.unit < 2 ? 32 : 64));
  if (type.id != TypeId::Decimal) return;
  const int digits = type.bits == 256 ? 76 : type.bits == 128 ? 38 : type.bits == 64 ? 18 : 9;
  require(hasBits(32, 256) && type.precision > 0 && type.precision <= digits);
}

Metadata readMetadata(const Table& owner, int position) {
  Metadata metadata;
  for (const Table& entry : owner.tables(position)) metadata.emplace_back(entry.string(0), entry.string(1));
  return metadata;
}

Field readField(const Table& table, int depth) {
  require(depth <= limits::kNestingDepth);
  Field field{.name = table.string(0),
              .isNullable = table.flag(1),
              .type = readType(static_cast<TypeId>(table.number<uint8_t>(2)), table.table(3)),
              .metadata = readMetadata(table, 6)};
  requireLegal(field.type);
  if (const Table encoding = table.table(4)) {
    field.dictionary = {.isOrdered = encoding.flag(2)};
    if (const Table index = encoding.table(1)) field.dictionary->index = readType(TypeId::Int, index);
  }
  for (const Table& child : table.tables(5)) field.children.push_back(readField(child, depth + 1));
  return field;
}

Schema readMessage(Bytes bytes) {
  if (bytes.starts_with(kContinuation)) bytes.remove_prefix(kContinuation.size());
  require(bytes.size() > 8 && load<uint32_t>(bytes) <= bytes.size() - 4);
  // The copy is aligned, as FlatBuffers needs.
  Output body;
  body += bytes.substr(4, load<uint32_t>(bytes));
  const uint8_t* start = unsignedData(body.view());
  Buffer buffer{flatbuffers::Verifier(start, body.size(), 1, UINT32_MAX), (8 * std::ssize(body)) + kMiB};
  const size_t root = buffer.verifier.VerifyOffset(0);
  require(root != 0);
  const Table message(buffer, reinterpret_cast<const flatbuffers::Table*>(start + root));
  const Table header = message.table(2);
  require(header && message.number<uint8_t>(1) == static_cast<uint8_t>(MessageKind::Schema));

  // Arrow's own readers take only V4 and V5, and verify the fields that a schema does not use.
  constexpr Range kVersions{3, 5};
  require(kVersions.contains(message.number<int16_t>(0)) && message.number<int64_t>(3) >= 0 && header.has(1));
  readMetadata(message, 4);

  Schema schema{.metadata = readMetadata(header, 2)};
  for (const Table& field : header.tables(1)) schema.fields.push_back(readField(field, 0));
  return schema;
}

}  // namespace

std::optional<Schema> readSchema(Bytes message) {
  Result<Schema> schema = attempt([&] { return readMessage(message); });
  return schema ? std::optional(std::move(*schema)) : std::nullopt;
}

}  // namespace floorplan::arrow
