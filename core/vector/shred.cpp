#include "vector/shred.h"

#include "vector/reshape.h"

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

VectorPtr valuesAt(const VectorPtr& vector, std::span<const uint32_t> rows) {
  if (rows.size() == vector->size) return vector;
  std::shared_ptr<Vector> values = take(vector, rows);
  values->nulls.clear();
  return values;
}

ShreddedLeaf shredLeaf(const Leaf& leaf, const VectorPtr& vector, std::span<const Entry> entries) {
  ShreddedLeaf shredded;
  Buffer<uint32_t> rows;
  for (const Entry& entry : entries) {
    if (leaf.maxRepetition > 0) shredded.repetitions.push(entry.repetition);
    shredded.definitions.push(entry.definition);
    if (entry.isOpen) rows.push(entry.row);
  }
  shredded.values = valuesAt(vector, rows);
  return shredded;
}

/// Most columns are flat, and need no entries to find their levels.
ShreddedLeaf shredFlat(const Leaf& leaf, const VectorPtr& vector) {
  ShreddedLeaf shredded{.values = vector};
  shredded.definitions.assign(vector->size, leaf.maxDefinition);
  if (vector->nulls.empty()) return shredded;
  Buffer<uint32_t> rows(vector->size);
  uint32_t* next = rows.data();
  for (uint32_t row = 0; row < vector->size; ++row) {
    const bool isNull = vector->nulls[row] != 0;
    shredded.definitions[row] = isNull ? 0 : leaf.maxDefinition;
    *next = row;
    next += isNull ? 0 : 1;
  }
  rows.endAt(next);
  shredded.values = valuesAt(vector, rows);
  return shredded;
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

void shredField(FieldType type, const VectorPtr& vector, std::span<const Entry> outer,
                std::vector<ShreddedLeaf>& leaves) {
  const Field& field = *type.field;
  if (field.leafCount == 0) return;
  Buffer<Entry> entries;
  entries.append(outer);
  for (Entry& entry : entries) {
    entry.isOpen = entry.isOpen && !vector->isNull(entry.row);
    if (entry.isOpen) entry.definition = field.definedAt;
  }
  if (type.isFlat()) return leaves.push_back(shredLeaf(type.column->leaves[field.firstLeaf], vector, entries));
  if (vector->form == Vector::Form::List) entries = enterItems(field, *vector, entries);
  for (size_t i = 0; i < field.children.size(); ++i) shredField(type.child(i), vector->children[i], entries, leaves);
}

}  // namespace

std::vector<ShreddedLeaf> shred(const Column& column, const VectorPtr& vector) {
  std::vector<ShreddedLeaf> leaves;
  if (column.isFlat()) {
    leaves.push_back(shredFlat(column.leaves[0], vector));
    return leaves;
  }
  Buffer<Entry> rows(vector->size);
  for (uint32_t row = 0; row < vector->size; ++row) rows[row] = {0, 0, true, row};
  shredField(FieldType::of(column), vector, rows, leaves);
  return leaves;
}

}  // namespace floorplan
