#include "column/variant.h"

#include <algorithm>
#include <array>

#include "base/byte_reader.h"
#include "base/compact_sort.h"
#include "base/limits.h"
#include "base/text.h"
#include "column/value_text.h"

namespace floorplan {
namespace {

enum BasicType : uint8_t { Primitive, ShortString, Object, Array };

[[noreturn]] void reject(const char* found) { fail(Cause::PageDamaged, "expected a Variant, found ", found); }

uint64_t entryAt(Bytes table, uint64_t index, size_t size) {
  return ByteReader(table.substr(static_cast<size_t>(index * size)), "a Variant").readUnsigned(size);
}

/// The Parquet type that spells a primitive whose bytes follow its header at once, or nothing for the others.
std::optional<ValueType> fixedType(unsigned id) {
  const auto timestamp = [](TimeUnit unit, bool utc) {
    return ValueType{.width = 8, .kind = Kind::Timestamp, .unit = unit, .utc = utc};
  };
  switch (id) {
    case 5: return ValueType{.width = 4, .kind = Kind::Signed};
    case 6: return ValueType{.width = 8, .kind = Kind::Signed};
    case 7: return ValueType{.width = 8, .kind = Kind::Double};
    case 11: return ValueType{.width = 4, .kind = Kind::Date};
    case 12:
    case 13: return timestamp(TimeUnit::Micros, id == 12);
    case 14: return ValueType{.width = 4, .kind = Kind::Float};
    case 17: return ValueType{.width = 8, .kind = Kind::Time, .unit = TimeUnit::Micros};
    case 18:
    case 19: return timestamp(TimeUnit::Nanos, id == 18);
    case 20: return ValueType{.width = 16, .kind = Kind::Uuid};
    default: return std::nullopt;
  }
}

void appendVariantDecimal(Output& out, ByteReader& reader, size_t size) {
  const ValueType type{.kind = Kind::Decimal, .scale = reader.read<uint8_t>()};
  const Bytes littleEndian = reader.take(size);
  appendValue(out, type, std::string(littleEndian.rbegin(), littleEndian.rend()));
}

void appendPrimitive(Output& out, unsigned id, ByteReader& reader) {
  if (const std::optional<ValueType> type = fixedType(id)) return appendJsonValue(out, *type, reader.take(type->width));
  switch (id) {
    case 0:
    case 1:
    case 2: out += std::array{"null", "true", "false"}[id]; return;
    case 3: return appendInteger(out, int{reader.read<int8_t>()});
    case 4: return appendInteger(out, reader.read<int16_t>());
    case 8:
    case 9:
    case 10: return appendVariantDecimal(out, reader, size_t{4} << (id - 8));
    case 15: return appendJsonValue(out, {}, reader.take(reader.read<uint32_t>()));
    case 16: return appendJsonString(out, reader.take(reader.read<uint32_t>()));
    default: fail(Cause::Unsupported, "it holds a Variant of type ", id, ", which Floorplan does not know");
  }
}

}  // namespace

/// The tables at the head of an object or an array.
struct VariantReader::Container {
  uint64_t count;
  size_t idSize;
  size_t offsetSize;
  Bytes ids;
  Bytes offsets;
  Bytes values;

  explicit Container(Bytes value) {
    ByteReader reader(value, "a Variant");
    const auto first = reader.read<uint8_t>();
    const unsigned header = first >> 2U;
    const bool isObject = (first & 3) == Object;
    count = reader.readUnsigned((header >> (isObject ? 4 : 2) & 1) != 0 ? 4 : 1);
    idSize = isObject ? (header >> 2 & 3) + 1 : 0;
    offsetSize = (header & 3) + 1;
    ids = reader.take(count * idSize);
    offsets = reader.take((count + 1) * offsetSize);
    values = reader.rest();
  }

  Bytes at(uint64_t index) const {
    const uint64_t offset = entryAt(offsets, index, offsetSize);
    if (offset >= values.size()) reject("an offset past its end");
    return values.substr(static_cast<size_t>(offset));
  }
};

VariantReader::VariantReader(Bytes metadata) {
  ByteReader reader(metadata, "a Variant's metadata");
  const auto header = reader.read<uint8_t>();
  if ((header & 15) != 1)
    fail(Cause::Unsupported, "it holds a Variant of version ", header & 15, "; Floorplan reads version 1");
  offsetSize_ = (header >> 6U) + 1;
  nameCount_ = reader.readUnsigned(offsetSize_);
  if (nameCount_ > 0) offsets_ = reader.take((nameCount_ + 1) * offsetSize_);
  names_ = reader.rest();
}

Bytes VariantReader::nameOf(uint64_t id) const {
  if (id >= nameCount_) reject("a field without a name");
  const uint64_t start = entryAt(offsets_, id, offsetSize_);
  const uint64_t end = entryAt(offsets_, id + 1, offsetSize_);
  if (start > end || end > names_.size()) reject("a name past its metadata's end");
  return names_.substr(static_cast<size_t>(start), static_cast<size_t>(end - start));
}

void VariantReader::spend(size_t bytes) {
  if (bytes > budget_) reject("values that overlap");
  budget_ -= bytes;
}

std::vector<std::pair<Bytes, Bytes>> VariantReader::sortedFields(Bytes object) {
  if (object.empty() || (byteAt(object, 0) & 3) != Object) reject("shredded fields beside a value that is no object");
  const Container table(object);
  std::vector<std::pair<Bytes, Bytes>> fields;
  for (uint64_t i = 0; i < table.count; ++i)
    fields.emplace_back(nameOf(entryAt(table.ids, i, table.idSize)), table.at(i));
  compactSort(fields, &std::pair<Bytes, Bytes>::first);
  return fields;
}

void VariantReader::write(Output& out, Bytes value, int depth) {
  if (depth > limits::kVariantDepth)
    fail(Cause::TooLarge, "it holds a Variant nested more than ", limits::kVariantDepth, " deep");
  ByteReader reader(value, "a Variant");
  const auto first = reader.read<uint8_t>();
  const auto separate = [&, start = out.size() + 1] {
    if (out.size() > start) out.push(',');
  };
  if ((first & 3) == Primitive) appendPrimitive(out, first >> 2U, reader);
  if ((first & 3) == ShortString) appendJsonString(out, reader.take(first >> 2U));
  spend(value.size() - reader.rest().size());
  if ((first & 3) == Object) {
    out.push('{');
    for (const auto& [name, field] : sortedFields(value)) {
      separate();
      appendJsonString(out, name);
      write(out += ":", field, depth + 1);
    }
    out.push('}');
  } else if ((first & 3) == Array) {
    const Container table(value);
    out.push('[');
    for (uint64_t i = 0; i < table.count; ++i) {
      separate();
      write(out, table.at(i), depth + 1);
    }
    out.push(']');
  }
}

void VariantReader::appendJson(Output& out, Bytes value) {
  budget_ = value.size();
  write(out, value, 0);
}

std::vector<VariantField> VariantReader::fieldsOf(Bytes object) {
  budget_ = object.size();
  std::vector<VariantField> fields;
  Output json;
  for (const auto& [name, value] : sortedFields(object)) {
    json.clear();
    write(json, value, 1);
    fields.push_back({name, std::string(json.view())});
  }
  return fields;
}

void appendVariantObject(Output& out, std::vector<VariantField> fields) {
  compactSort(fields, &VariantField::name);
  out.push('{');
  for (const VariantField& field : fields) {
    if (&field != fields.data()) out.push(',');
    appendJsonString(out, field.name);
    (out += ":") += field.json;
  }
  out.push('}');
}

}  // namespace floorplan
