#include "write/arrow_batch.h"

#include <numeric>

#include "arrow/record_batch.h"
#include "base/simd.h"
#include "base/text.h"
#include "column/time_text.h"
#include "column/value_text.h"
#include "vector/cell_text.h"
#include "vector/reshape.h"

namespace floorplan {
namespace {

using arrow::BatchBody;
using arrow::TypeId;

void appendBits(Output& out, size_t count, auto isSet) {
  uint8_t* bits = unsignedData(out.extend((count + 7) / 8));
  std::fill_n(bits, (count + 7) / 8, 0);
  for (size_t i = 0; i < count; ++i) bits[i / 8] |= static_cast<uint8_t>((isSet(i) ? 1 : 0) << (i % 8));
}

void addNode(BatchBody& body, const Vector& vector, bool isNullable) {
  const size_t nulls = isNullable ? simd::countEqual(vector.nulls.data(), vector.nulls.size(), 1) : 0;
  body.addNode(vector.size, nulls);
  body.addBuffer([&](Output& out) {
    appendBits(out, nulls > 0 ? vector.size : 0, [&](size_t row) { return !vector.isNull(row); });
  });
}

void addStrings(BatchBody& body, const Vector& flat) {
  const auto textOf = [&](size_t row) { return flat.isNull(row) ? Bytes() : flat.flatValue(row); };
  body.addBuffer([&](Output& out) {
    uint32_t end = 0;
    out += bytesOf(end);
    for (size_t row = 0; row < flat.size; ++row) out += bytesOf(end += static_cast<uint32_t>(textOf(row).size()));
  });
  body.addBuffer([&](Output& out) {
    for (size_t row = 0; row < flat.size; ++row) out += textOf(row);
  });
}

/// Little-endian, and sign-extended to `size` bytes.
void appendDecimal(Output& out, const ValueType& type, Bytes value, size_t size) {
  std::string bytes = type.bits > 0 ? std::string(value) : std::string(value.rbegin(), value.rend());
  bytes.resize(size, !bytes.empty() && byteAt(bytes, bytes.size() - 1) >= 0x80 ? '\xff' : '\0');
  out += bytes;
}

int64_t ticksOfInt96(const ValueType& type, Bytes value, TimeUnit unit) {
  const Int96Time time(type, value);
  if (unit == TimeUnit::Nanos) return (time.micros * 1000) + time.nanos;
  if (time.nanos == 0) return time.micros;
  fail(finding(Cause::Unsupported,
               "An INT96 column has both nanoseconds and years beyond their reach, and no Arrow type holds both.")
           .advising("Export it as Parquet or as text."));
}

/// One value, where Arrow stores it otherwise than Parquet does.
void appendConvertedValue(Output& out, const arrow::Type& to, const ValueType& from, Bytes value) {
  if (to.id == TypeId::Decimal) return appendDecimal(out, from, value, to.bits / 8);
  if (from.kind == Kind::Int96) return out.append(bytesOf(ticksOfInt96(from, value, unitOf(to))));
  if (to.id == TypeId::Interval) {
    out += value.substr(0, 8);
    return out.append(bytesOf(int64_t{load<uint32_t>(value.substr(8))} * 1'000'000));
  }
  const int64_t ticks = loadTicks(from, value) * (to.id == TypeId::Date && to.bits == 64 ? kSecondsPerDay * 1000 : 1);
  out += bytesOf(ticks).substr(0, to.bits > 0 ? to.bits / 8 : 8);
}

bool isStoredAsInArrow(const arrow::Type& to, const ValueType& from) {
  if (from.needsRebasing() || to.id == TypeId::Decimal || to.id == TypeId::Interval || from.kind == Kind::Int96)
    return false;
  return to.bits == 0 || std::cmp_equal(to.bits / 8, from.width);
}

void addValues(BatchBody& body, const arrow::Field& field, FieldType type, const VectorPtr& values) {
  if (field.type.id == TypeId::Null) return body.addNode(values->size, values->size);
  addNode(body, *values, field.isNullable);
  const VectorPtr flat = flatten(values);
  if (field.type.id == TypeId::Utf8) {
    // Arrow's strings must be UTF-8, so stray bytes are escaped as they are in cells.
    const bool isText =
        type.isFlat() && type.value().isText() && flat->width == 0 && std::ranges::all_of(flat->strings, isUtf8);
    return addStrings(body, isText ? *flat : *spell(type, *flat, {}));
  }
  if (field.type.id == TypeId::Binary) return addStrings(body, *flat);
  const ValueType& from = type.value();
  body.addBuffer([&](Output& out) {
    if (field.type.id == TypeId::Bool)
      return appendBits(out, flat->size, [&](size_t row) { return flat->data[row] != 0; });
    if (isStoredAsInArrow(field.type, from)) return out.append({flat->data, flat->size * flat->width});
    for (size_t row = 0; row < flat->size; ++row) {
      const bool hasTime = !flat->isNull(row) || from.kind != Kind::Int96;
      hasTime ? appendConvertedValue(out, field.type, from, flat->flatValue(row)) : out.append(bytesOf(int64_t{0}));
    }
  });
}

/// A fixed-size list has room for items even where it is null.
VectorPtr paddedItems(const Vector& lists, const arrow::Field& field) {
  const auto size = static_cast<uint32_t>(field.type.size);
  Buffer<uint32_t> items;
  for (size_t row = 0; row < lists.size; ++row) {
    uint32_t* first = items.extend(size);
    if (lists.isNull(row)) {
      std::fill_n(first, size, kNoRow);
      continue;
    }
    if (lists.offsets[row + 1] - lists.offsets[row] != size)
      fail(Cause::MetadataMismatch, "Arrow's embedded schema says that each list in ", field.name, " has ", size,
           " items, but one does not.");
    std::iota(first, first + size, lists.offsets[row]);
  }
  return take(lists.children[0], items);
}

class BatchWriter {
 public:
  BatchWriter(Output& out, const Labels& labels) : out_(out), labels_(labels) {}

  void add(const arrow::Field& field, FieldType type, const VectorPtr& vector) {
    if (field.dictionary) return addCategorical(field, type, *vector);
    if (type.isFlat() || type.shape() == Shape::Variant) return addValues(body_, field, type, vector);
    addNode(body_, *vector, field.isNullable);
    if (field.type.id == TypeId::FixedSizeList)
      return add(field.children[0], type.child(0), paddedItems(*vector, field));
    if (vector->form == Vector::Form::List) body_.addBuffer([&](Output& out) { out += vector->offsets.view(); });
    // Arrow puts a struct of key and value inside a map.
    const bool isMap = type.shape() == Shape::Map;
    if (isMap) addNode(body_, *vector->children[0], false);
    for (size_t i = 0; const arrow::Field& child : isMap ? field.children[0].children : field.children) {
      add(child, type.child(i), vector->children[i]);
      ++i;
    }
  }

  void finish(size_t rows) const { body_.finish(out_, rows); }

 private:
  void addCategorical(const arrow::Field& field, FieldType type, const Vector& vector) {
    const Leaf& leaf = type.column->leaves[type.field->firstLeaf];
    Dictionary dictionary = encodeCategorical(leaf.type, vector, labels_.of(leaf));
    const VectorPtr entries = vectorOf(std::make_shared<const Values>(std::move(dictionary.values)));
    BatchBody values;
    addValues(values, field, type, entries);
    values.finish(out_, entries->size, dictionaries_++);
    addNode(body_, vector, field.isNullable || entries->size == 0);
    body_.addBuffer([&](Output& out) { out += dictionary.indices.view(); });
  }

  Output& out_;
  const Labels& labels_;
  BatchBody body_;
  int64_t dictionaries_ = 0;
};

}  // namespace

void writeArrowBatch(Output& out, const arrow::Schema& schema, std::span<const SharedColumn> columns,
                     const Batch& batch, const Labels& labels) {
  BatchWriter writer(out, labels);
  for (size_t c = 0; c < columns.size(); ++c)
    writer.add(schema.fields[c], FieldType::of(*columns[c]), batch.vectors[c]);
  writer.finish(batch.size);
}

}  // namespace floorplan
