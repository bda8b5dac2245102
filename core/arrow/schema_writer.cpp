#include "arrow/message.h"
#include "arrow/schema.h"

namespace floorplan::arrow {
namespace {

class SchemaWriter {
 public:
  Output write(const Schema& schema) {
    const Offset fields = writeFields(schema.fields);
    const Offset metadata = writeMetadata(schema.metadata);
    const auto start = builder_.StartTable();
    builder_.AddOffset(slot(1), fields);
    builder_.AddOffset(slot(2), metadata);
    Output out;
    appendMessage(out, builder_, MessageKind::Schema, builder_.EndTable(start), 0);
    return out;
  }

 private:
  Offset writeString(const std::string& text) { return builder_.CreateString(text).Union(); }
  void addFlag(int position, bool flag) { builder_.AddElement<uint8_t>(slot(position), flag ? 1 : 0); }

  void addParameters(const Type& type, Offset zone) {
    using enum TypeId;
    switch (type.id) {
      case Int: builder_.AddElement(slot(0), type.bits); return addFlag(1, type.isSigned);
      case FloatingPoint: return builder_.AddElement(slot(0), static_cast<int16_t>(type.bits / 32));
      case Decimal:
        builder_.AddElement(slot(0), type.precision);
        builder_.AddElement(slot(1), type.scale);
        return builder_.AddElement(slot(2), type.bits);
      case Date: return builder_.AddElement(slot(0), static_cast<int16_t>(type.bits / 64));
      case Time: builder_.AddElement(slot(1), type.bits); return builder_.AddElement(slot(0), type.unit);
      case Timestamp: builder_.AddOffset(slot(1), zone); return builder_.AddElement(slot(0), type.unit);
      case Interval:
      case Duration: return builder_.AddElement(slot(0), type.unit);
      case FixedSizeBinary:
      case FixedSizeList: return builder_.AddElement(slot(0), type.size);
      case Map: return addFlag(0, type.keysSorted);
      default: return;
    }
  }

  Offset writeType(const Type& type) {
    const Offset zone = type.zone.empty() ? Offset() : writeString(type.zone);
    const auto start = builder_.StartTable();
    addParameters(type, zone);
    return builder_.EndTable(start);
  }

  Offset writeMetadata(const Metadata& metadata) {
    if (metadata.empty()) return {};
    std::vector<Offset> entries;
    for (const auto& [key, value] : metadata) {
      const std::array strings{writeString(key), writeString(value)};
      const auto start = builder_.StartTable();
      builder_.AddOffset(slot(0), strings[0]);
      builder_.AddOffset(slot(1), strings[1]);
      entries.emplace_back(builder_.EndTable(start));
    }
    return builder_.CreateVector(entries).Union();
  }

  Offset writeDictionary(const Dictionary& dictionary) {
    const Offset index = writeType(dictionary.index);
    const auto start = builder_.StartTable();
    builder_.AddElement(slot(0), dictionaries_++);
    builder_.AddOffset(slot(1), index);
    addFlag(2, dictionary.isOrdered);
    return builder_.EndTable(start);
  }

  Offset writeField(const Field& field) {
    const Offset name = writeString(field.name);
    const Offset type = writeType(field.type);
    const Offset dictionary = field.dictionary ? writeDictionary(*field.dictionary) : Offset();
    const Offset children = writeFields(field.children);
    const Offset metadata = writeMetadata(field.metadata);
    const auto start = builder_.StartTable();
    builder_.AddOffset(slot(0), name);
    builder_.AddOffset(slot(3), type);
    builder_.AddOffset(slot(4), dictionary);
    builder_.AddOffset(slot(5), children);
    builder_.AddOffset(slot(6), metadata);
    addFlag(1, field.isNullable);
    builder_.AddElement(slot(2), static_cast<uint8_t>(field.type.id));
    return builder_.EndTable(start);
  }

  Offset writeFields(const std::vector<Field>& fields) {
    std::vector<Offset> written;
    for (const Field& field : fields) written.push_back(writeField(field));
    return builder_.CreateVector(written).Union();
  }

  Builder builder_;
  int64_t dictionaries_ = 0;
};

}  // namespace

Output writeSchema(const Schema& schema) { return SchemaWriter().write(schema); }

}  // namespace floorplan::arrow
