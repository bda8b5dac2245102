#include "vector/assemble.h"

#include <numeric>

#include "base/simd.h"
#include "vector/reshape.h"

namespace floorplan {

/// A leaf's levels, without the breaks between its pages.
struct Assembler::Levels {
  Buffer<uint8_t> definitions;
  Buffer<uint8_t> repetitions;

  explicit Levels(const Slice& slice) {
    for (const Segment& segment : slice.segments()) {
      const auto append = [&](Buffer<uint8_t>& to, const Buffer<uint8_t>& from, uint8_t usual) {
        const size_t count = segment.end - segment.begin;
        from.empty() ? std::fill_n(to.extend(count), count, usual)
                     : std::copy_n(from.data() + segment.begin, count, to.extend(count));
      };
      append(definitions, segment.page->definitions, segment.page->maxDefinition);
      append(repetitions, segment.page->repetitions, 0);
    }
  }
};

/// Which entries start a row of a field's vector: those that reach into the innermost list around the field, and do not
/// repeat more deeply than that list.
struct Assembler::Slots {
  uint8_t definition = 0;
  uint8_t repetition = 0;
  size_t count = 0;
};

namespace {

using Form = Vector::Form;

[[noreturn]] void failToAgree(const Column& column) {
  Finding disagreement =
      finding(Cause::PageDamaged, "The levels of column ", column.name(), " do not agree on a row's shape.");
  disagreement.column = column.name();
  fail(disagreement);
}

void viewStrings(const Values& values, size_t first, size_t count, Bytes* to) {
  const char* base = values.storage.data();
  const uint32_t* starts = values.starts.data() + first;
  for (size_t i = 0, gap = values.gap; i < count; ++i) to[i] = {base + starts[i], starts[i + 1] - starts[i] - gap};
}

/// Moves values that lie side by side to their slots, from the back, and zeroes the slots of nulls.
template <class T>
[[gnu::noinline]] void spread(char* slots, size_t values, std::span<const uint8_t> nulls) {
  for (size_t slot = nulls.size(); slot-- > values;) {
    const bool isNull = nulls[slot] != 0;
    values -= isNull ? 0 : 1;
    store(slots + (slot * sizeof(T)), isNull ? T{} : load<T>(slots + (values * sizeof(T))));
  }
}

void spreadValues(char* slots, size_t width, size_t values, std::span<const uint8_t> nulls) {
  if (width == 8) return spread<uint64_t>(slots, values, nulls);
  if (width == 4) return spread<uint32_t>(slots, values, nulls);
  for (size_t slot = nulls.size(); slot-- > values;) {
    if (nulls[slot] != 0)
      std::fill_n(slots + (slot * width), width, 0);
    else
      copyBytes(slots + (slot * width), slots + (--values * width), width);
  }
}

[[gnu::noinline]] void appendNulls(const Segment& segment, uint8_t slotDefinition, Buffer<uint8_t>& nulls) {
  if (segment.loss) {
    std::fill_n(nulls.extend(segment.rows), segment.rows, 1);
    return;
  }
  const size_t entries = segment.end - segment.begin;
  uint8_t* __restrict to = nulls.extend(entries);
  const uint8_t defined = segment.page->maxDefinition;
  if (segment.valueCount == entries) {
    std::fill_n(to, entries, 0);
    return;
  }
  const uint8_t* definitions = segment.page->definitions.data() + segment.begin;
  if (slotDefinition == 0) {
    for (size_t i = 0; i < entries; ++i) to[i] = definitions[i] != defined ? 1 : 0;
    return;
  }
  for (size_t i = 0; i < entries; ++i) {
    *to = definitions[i] != defined ? 1 : 0;
    to += definitions[i] >= slotDefinition ? 1 : 0;
  }
  nulls.endAt(to);
}

/// The dictionary that all the slice's values come from, if there is one.
std::shared_ptr<const Values> commonDictionary(const Slice& slice) {
  const Page* first = nullptr;
  for (const Segment& segment : slice.segments()) {
    if (segment.valueCount == 0) continue;
    if (!first) first = segment.page.get();
    if (!segment.page->isIndexed || segment.page->values != first->values) return nullptr;
  }
  return first ? first->values : nullptr;
}

void appendValues(const Segment& segment, Vector& vector) {
  const Page& page = *segment.page;
  const size_t first = segment.firstValue;
  const size_t count = segment.valueCount;
  if (vector.form == Form::Dictionary) return vector.indices.append({page.indices.data() + first, count});
  if (vector.width > 0) {
    if (!page.isIndexed)
      return vector.storage.append({page.values->data() + (first * vector.width), count * vector.width});
    for (size_t i = first; i < first + count; ++i) vector.storage += page.value(i);
    return;
  }
  if (vector.owners.empty() || vector.owners.back() != page.values) vector.owners.push_back(page.values);
  Bytes* strings = vector.strings.extend(count);
  if (!page.isIndexed) return viewStrings(*page.values, first, count, strings);
  for (size_t i = 0; i < count; ++i) strings[i] = page.value(first + i);
}

template <class T>
void spreadItems(Buffer<T>& items, std::span<const uint8_t> nulls) {
  const size_t values = items.size();
  items.resize(nulls.size());
  spread<T>(reinterpret_cast<char*>(items.data()), values, nulls);
}

void spreadToSlots(Vector& vector) {
  if (vector.form == Form::Dictionary) return spreadItems(vector.indices, vector.nulls);
  if (vector.width == 0) return spreadItems(vector.strings, vector.nulls);
  const size_t values = vector.storage.size() / vector.width;
  vector.storage.resize(uint64_t{vector.size} * vector.width);
  spreadValues(vector.storage.data(), vector.width, values, vector.nulls);
}

void dropNullsIfNone(Vector& vector) {
  if (simd::countEqual(vector.nulls.data(), vector.nulls.size(), 1) == 0) vector.nulls.clear();
}

/// A struct's or list's nulls, and a list's offsets, by one leaf's levels. False if an entry goes on with a list that
/// has no items.
[[gnu::noinline]] bool findShape(const Field& field, std::span<const uint8_t> definitions, const uint8_t* repetitions,
                                 uint8_t slotDefinition, uint8_t slotRepetition, Vector& vector) {
  const bool isList = vector.form == Form::List;
  const uint8_t definedAt = field.definedAt;
  const uint8_t repeatsAt = field.repeatsAt;
  uint32_t items = 0;
  bool hasItems = false;
  bool isSound = true;
  for (size_t i = 0; i < definitions.size(); ++i) {
    const bool isItem = definitions[i] > definedAt;
    if (repetitions[i] > slotRepetition) {
      isSound &= !isList || (hasItems && isItem);
      items += repetitions[i] == repeatsAt ? 1 : 0;
      continue;
    }
    hasItems = isItem;
    if (definitions[i] < slotDefinition) continue;
    vector.nulls.push(definitions[i] < definedAt ? 1 : 0);
    if (isList) vector.offsets.push(items);
    items += isItem ? 1 : 0;
  }
  if (isList) vector.offsets.push(items);
  vector.size = vector.nulls.size();
  dropNullsIfNone(vector);
  return isSound;
}

}  // namespace

VectorPtr vectorOf(const std::shared_ptr<const Values>& values) {
  auto vector = std::make_shared<Vector>(
      Vector{.size = values->count, .width = values->width, .data = values->data(), .owners = {values}});
  if (values->width == 0) viewStrings(*values, 0, values->count, vector->strings.extend(values->count));
  return vector;
}

const VectorPtr& Assembler::dictionaryOf(int leaf, const std::shared_ptr<const Values>& values) {
  dictionaries_.resize(type_.field->leafCount);
  Dictionary& known = dictionaries_[leaf - type_.field->firstLeaf];
  if (known.values != values) known = {values, vectorOf(values)};
  return known.vector;
}

VectorPtr Assembler::assembleLeaf(int leaf, const Slice& slice, uint8_t slotDefinition) {
  auto vector = std::make_shared<Vector>();
  if (const std::shared_ptr<const Values> dictionary = commonDictionary(slice)) {
    vector->form = Form::Dictionary;
    vector->dictionary = dictionaryOf(leaf, dictionary);
  } else {
    vector->width = type_.column->leaves[leaf].type.width;
  }
  const std::span segments = slice.segments();
  const auto isFull = [](const Segment& segment) {
    return !segment.loss && segment.valueCount == segment.end - segment.begin;
  };
  const bool mayHaveNulls = !std::ranges::all_of(segments, isFull);
  if (segments.size() == 1 && !mayHaveNulls && vector->width > 0) {
    // The values are used where they lie in their page.
    vector->size = segments[0].valueCount;
    vector->data = segments[0].page->values->data() + (segments[0].firstValue * vector->width);
    vector->owners.push_back(segments[0].page->values);
    return vector;
  }
  for (const Segment& segment : segments) {
    if (segment.loss) vector->lost.push_back({vector->nulls.size(), vector->nulls.size() + segment.rows, segment.loss});
    if (mayHaveNulls) appendNulls(segment, slotDefinition, vector->nulls);
    if (segment.valueCount > 0) appendValues(segment, *vector);
    vector->size += segment.valueCount;
  }
  if (vector->nulls.size() > vector->size) {
    vector->size = vector->nulls.size();
    spreadToSlots(*vector);
  } else {
    vector->nulls.clear();
  }
  vector->data = vector->storage.data();
  return vector;
}

VectorPtr Assembler::assembleField(const Field& field, std::span<const Slice> leaves, std::span<const Levels> levels,
                                   Slots slots) {
  const size_t first = field.firstLeaf - type_.field->firstLeaf;
  if (field.shape == Shape::Value) {
    VectorPtr values = assembleLeaf(field.firstLeaf, leaves[first], slots.definition);
    if (values->size != slots.count) failToAgree(*type_.column);
    return values;
  }
  const Form form = field.shape == Shape::List || field.shape == Shape::Map ? Form::List : Form::Struct;
  auto vector = std::make_shared<Vector>(Vector{.form = form, .size = slots.count});
  // A group without leaves stores nothing, not even whether it is there.
  if (field.leafCount == 0) {
    vector->nulls.assign(slots.count, 1);
    if (form == Form::List) vector->offsets.assign(slots.count + 1, 0);
  }
  for (size_t leaf = 0; leaf < std::min<size_t>(field.leafCount, levels.size()); ++leaf) {
    const Levels& own = levels[first + leaf];
    Vector other{.form = form};
    Vector& shape = leaf == 0 ? *vector : other;
    const bool isSound =
        findShape(field, own.definitions, own.repetitions.data(), slots.definition, slots.repetition, shape);
    const bool agrees = shape.nulls.view() == vector->nulls.view() && shape.offsets.view() == vector->offsets.view();
    if (!isSound || !agrees || shape.size != slots.count) failToAgree(*type_.column);
  }
  if (isShapeOnly_) return vector;
  if (form == Form::List)
    slots = {static_cast<uint8_t>(field.definedAt + 1), field.repeatsAt, vector->offsets[vector->size]};
  for (const Field& child : field.children) vector->children.push_back(assembleField(child, leaves, levels, slots));
  return vector;
}

VectorPtr Assembler::assembleWhole(std::span<const Slice> leaves, size_t rows) {
  const std::vector<Levels> levels(leaves.begin(), leaves.end());
  return assembleField(*type_.field, leaves, levels, {.count = rows});
}

std::vector<Slice> Assembler::pick(std::span<const Slice> leaves, std::span<const uint32_t> rows) const {
  std::vector<Slice> picked;
  for (int leaf = type_.field->firstLeaf; const Slice& slice : leaves)
    picked.push_back(slice.pick(type_.column->leaves[leaf++], rows));
  return picked;
}

/// Halves the rows until each that fails stands alone.
void Assembler::findDisagreements(std::span<const Slice> leaves, std::span<Loss> losses) {
  const bool hasLoss = std::ranges::any_of(leaves, &Slice::hasLoss);
  if (hasLoss && std::ranges::none_of(losses, std::logical_not())) return;
  if (!hasLoss) {
    const Result<VectorPtr> whole = attempt([&] { return assembleWhole(leaves, losses.size()); });
    if (!whole && losses.size() == 1) losses[0] = std::make_shared<const Finding>(whole.error());
    if (whole || losses.size() <= 1) return;
  }
  std::vector<uint32_t> rows(losses.size());
  std::iota(rows.begin(), rows.end(), 0);
  const size_t half = rows.size() / 2;
  findDisagreements(pick(leaves, std::span(rows).first(half)), losses.first(half));
  findDisagreements(pick(leaves, std::span(rows).subspan(half)), losses.subspan(half));
}

/// Assembles the rows that are not lost, and then puts the others between them.
VectorPtr Assembler::assembleAround(std::span<const Slice> leaves, size_t rows, const std::vector<Loss>& losses) {
  std::vector<uint32_t> whole;
  std::vector<uint32_t> places(rows, kNoRow);
  std::vector<LostRows> lost;
  for (uint32_t row = 0; row < rows; ++row) {
    if (losses[row]) {
      addLostRow(lost, row, losses[row]);
      continue;
    }
    places[row] = static_cast<uint32_t>(whole.size());
    whole.push_back(row);
  }
  const std::shared_ptr<Vector> vector = take(assembleWhole(pick(leaves, whole), whole.size()), places);
  vector->lost = std::move(lost);
  return vector;
}

VectorPtr Assembler::assemble(std::span<const Slice> leaves, size_t rows) {
  if (type_.isFlat()) return assembleLeaf(type_.field->firstLeaf, leaves[0], 0);
  if (std::ranges::none_of(leaves, &Slice::hasLoss)) {
    Result<VectorPtr> whole = attempt([&] { return assembleWhole(leaves, rows); });
    if (whole) return *whole;
    if (!salvage_ || !whole.error().isDamage()) fail(whole.error());
  }
  std::vector<Loss> losses(rows);
  for (const Slice& slice : leaves) {
    for (auto row = losses.begin(); const Segment& segment : slice.segments()) {
      if (segment.loss) std::fill_n(row, segment.rows, segment.loss);
      row += static_cast<ptrdiff_t>(segment.rows);
    }
  }
  findDisagreements(leaves, losses);
  return assembleAround(leaves, rows, losses);
}

VectorPtr Assembler::assembleShape(const Slice& leaf, size_t rows) {
  isShapeOnly_ = true;
  return assemble({&leaf, 1}, rows);
}

}  // namespace floorplan
