#include "vector/shred.h"

namespace floorplan {
namespace {

/// The levels of each entry on the way down to a field, and the row of the field's vector that it has reached.
struct Entry {
  uint8_t repetition;
  uint8_t definition;
  /// False once a null or an empty list has ended it.
  bool isOpen;
  uint32_t row;
};

std::shared_ptr<const Values> valuesOf(const Vector& flat, uint32_t width) {
  auto values = std::make_shared<Values>(width);
  for (size_t row = 0; row < flat.size; ++row) values->push(flat.flatValue(row));
  return values;
}

Slice sliceOf(const Leaf& leaf, const Vector& vector, std::span<const Entry> entries) {
  auto page = std::make_shared<Page>(Page{.entries = entries.size(), .maxDefinition = leaf.maxDefinition});
  auto values = std::make_shared<Values>(leaf.type.width);
  // A dictionary that few rows use is not worth carrying over.
  page->isIndexed = vector.dictionary && vector.dictionary->size <= 4 * entries.size();
  for (const Entry& entry : entries) {
    if (leaf.maxRepetition > 0) page->repetitions.push(entry.repetition);
    page->definitions.push(entry.definition);
    page->rows += entry.repetition == 0 ? 1 : 0;
    if (!entry.isOpen) continue;
    page->isIndexed ? page->indices.push(vector.indexAt(entry.row)) : values->push(vector.value(entry.row));
    ++page->valueCount;
  }
  page->values = page->isIndexed ? valuesOf(*vector.dictionary, leaf.type.width) : std::move(values);
  Slice slice;
  slice.add({.page = page, .end = page->entries, .valueCount = page->valueCount, .rows = page->rows});
  return slice;
}

Buffer<Entry> enterItems(const Field& list, const Vector& vector, std::span<const Entry> entries) {
  Buffer<Entry> items;
  const auto definition = static_cast<uint8_t>(list.definedAt + 1);
  for (const Entry& entry : entries) {
    const uint32_t first = entry.isOpen ? vector.offsets[entry.row] : 0;
    const uint32_t end = entry.isOpen ? vector.offsets[entry.row + 1] : 0;
    if (first == end) items.push({entry.repetition, entry.definition, false, 0});
    for (uint32_t item = first; item < end; ++item)
      items.push({item == first ? entry.repetition : list.repeatsAt, definition, true, item});
  }
  return items;
}

void shredField(FieldType type, const Vector& vector, std::span<const Entry> outer, std::vector<Slice>& leaves) {
  const Field& field = *type.field;
  if (field.leafCount == 0) return;
  Buffer<Entry> entries;
  entries.append(outer);
  for (Entry& entry : entries) {
    entry.isOpen = entry.isOpen && !vector.isNull(entry.row);
    if (entry.isOpen) entry.definition = field.definedAt;
  }
  if (type.isFlat()) return leaves.push_back(sliceOf(type.column->leaves[field.firstLeaf], vector, entries));
  if (vector.form == Vector::Form::List) entries = enterItems(field, vector, entries);
  for (size_t i = 0; i < field.children.size(); ++i) shredField(type.child(i), *vector.children[i], entries, leaves);
}

}  // namespace

std::vector<Slice> shred(const Column& column, const VectorPtr& vector) {
  Buffer<Entry> rows(vector->size);
  for (uint32_t row = 0; row < vector->size; ++row) rows[row] = {0, 0, true, row};
  std::vector<Slice> leaves;
  shredField(FieldType::of(column), *vector, rows, leaves);
  return leaves;
}

}  // namespace floorplan
