#include "vector/reshape.h"

#include <numeric>

namespace floorplan {
namespace {

using Form = Vector::Form;

template <class T>
[[gnu::noinline]] void gather(const char* from, std::span<const uint32_t> rows, char* to) {
  for (const uint32_t row : rows) {
    store(to, row == kNoRow ? T{} : load<T>(from + (size_t{row} * sizeof(T))));
    to += sizeof(T);
  }
}

template <class T>
void gather(const Buffer<T>& from, std::span<const uint32_t> rows, Buffer<T>& to) {
  gather<T>(from.view().data(), rows, reinterpret_cast<char*>(to.extend(rows.size())));
}

/// Adds values of a flat vector to `to`, whose `data` is left for the caller to set.
void takeValues(const VectorPtr& from, std::span<const uint32_t> rows, Vector& to) {
  const uint32_t width = to.width = from->width;
  if (width == 0) {
    gather(from->strings, rows, to.strings);
    if (to.owners.empty() || to.owners.back() != from) to.owners.push_back(from);
    return;
  }
  char* out = to.storage.extend(uint64_t{rows.size()} * width);
  if (width == 8) return gather<uint64_t>(from->data, rows, out);
  if (width == 4) return gather<uint32_t>(from->data, rows, out);
  if (width == 1) return gather<uint8_t>(from->data, rows, out);
  for (const uint32_t row : rows) {
    row == kNoRow ? static_cast<void>(std::fill_n(out, width, 0))
                  : copyBytes(out, from->data + (size_t{row} * width), width);
    out += width;
  }
}

void takeNulls(const Vector& from, std::span<const uint32_t> rows, Vector& to) {
  if (from.nulls.empty() && !std::ranges::contains(rows, kNoRow)) return;
  uint8_t* nulls = to.nulls.extend(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) nulls[i] = rows[i] == kNoRow || from.isNull(rows[i]) ? 1 : 0;
  for (size_t i = 0; !from.lost.empty() && i < rows.size(); ++i) {
    if (const Loss* loss = from.lossAt(rows[i])) addLostRow(to.lost, i, *loss);
  }
}

void takeItems(const Vector& from, std::span<const uint32_t> rows, Vector& to) {
  Buffer<uint32_t> items;
  to.offsets.push(0);
  for (const uint32_t row : rows) {
    if (row != kNoRow) {
      uint32_t* first = items.extend(from.offsets[row + 1] - from.offsets[row]);
      std::iota(first, items.end(), from.offsets[row]);
    }
    to.offsets.push(static_cast<uint32_t>(items.size()));
  }
  for (const VectorPtr& child : from.children) to.children.push_back(take(child, items));
}

void appendNulls(const Vector& from, Vector& to) {
  for (const LostRows& run : from.lost) to.lost.push_back({to.size + run.begin, to.size + run.end, run.loss});
  if (from.nulls.empty() && to.nulls.empty()) return;
  if (to.nulls.empty()) to.nulls.assign(to.size, 0);
  if (from.nulls.empty())
    std::fill_n(to.nulls.extend(from.size), from.size, 0);
  else
    to.nulls.append(from.nulls);
}

void appendValues(const VectorPtr& from, Vector& to) {
  if (from->form == Form::Dictionary) return takeValues(from->dictionary, from->indices, to);
  if (from->form == Form::Constant) return takeValues(from->dictionary, std::vector<uint32_t>(from->size), to);
  to.width = from->width;
  to.storage += Bytes(from->data, from->size * from->width);
  to.strings.append(from->strings);
  if (from->width == 0) to.owners.push_back(from);
}

std::shared_ptr<Vector> join(std::span<const VectorPtr> vectors, Form form) {
  auto joined = std::make_shared<Vector>(Vector{.form = form});
  if (form == Form::Dictionary) joined->dictionary = vectors[0]->dictionary;
  if (form == Form::List) joined->offsets.push(0);
  for (const VectorPtr& vector : vectors) {
    appendNulls(*vector, *joined);
    joined->size += vector->size;
    if (form == Form::Flat) appendValues(vector, *joined);
    if (form == Form::Dictionary) joined->indices.append(vector->indices);
    if (form != Form::List) continue;
    const uint32_t before = joined->offsets[joined->offsets.size() - 1];
    for (size_t row = 1; row <= vector->size; ++row) joined->offsets.push(before + vector->offsets[row]);
  }
  joined->data = joined->storage.data();
  for (size_t c = 0; c < vectors[0]->children.size(); ++c) {
    std::vector<VectorPtr> children;
    for (const VectorPtr& vector : vectors) children.push_back(vector->children[c]);
    joined->children.push_back(concatenate(children));
  }
  return joined;
}

}  // namespace

std::shared_ptr<Vector> take(const VectorPtr& vector, std::span<const uint32_t> rows) {
  auto taken =
      std::make_shared<Vector>(Vector{.form = vector->form, .size = rows.size(), .dictionary = vector->dictionary});
  takeNulls(*vector, rows, *taken);
  switch (vector->form) {
    case Form::Flat:
      takeValues(vector, rows, *taken);
      taken->data = taken->storage.data();
      break;
    case Form::Dictionary: gather(vector->indices, rows, taken->indices); break;
    case Form::Constant: break;
    case Form::List: takeItems(*vector, rows, *taken); break;
    case Form::Struct:
      for (const VectorPtr& child : vector->children) taken->children.push_back(take(child, rows));
  }
  return taken;
}

Batch take(const Batch& batch, std::span<const uint32_t> rows) {
  Batch taken{rows.size()};
  for (const VectorPtr& vector : batch.vectors) taken.vectors.push_back(take(vector, rows));
  return taken;
}

VectorPtr flatten(const VectorPtr& vector) { return vector->dictionary ? join({&vector, 1}, Form::Flat) : vector; }

VectorPtr concatenate(std::span<const VectorPtr> vectors) {
  if (vectors.size() == 1) return vectors[0];
  const Vector& first = *vectors[0];
  const auto sharesDictionary = [&](const VectorPtr& other) {
    return other->form == Form::Dictionary && other->dictionary == first.dictionary;
  };
  return join(vectors, first.dictionary && !std::ranges::all_of(vectors, sharesDictionary) ? Form::Flat : first.form);
}

Batch concatenate(std::span<const Batch> batches) {
  Batch joined;
  for (const Batch& batch : batches) joined.size += batch.size;
  for (size_t c = 0; c < batches[0].vectors.size(); ++c) {
    std::vector<VectorPtr> vectors;
    for (const Batch& batch : batches) vectors.push_back(batch.vectors[c]);
    joined.vectors.push_back(concatenate(vectors));
  }
  return joined;
}

Batch completeRows(const Batch& batch) {
  std::vector<bool> isLost;
  for (const VectorPtr& vector : batch.vectors) {
    for (const LostRows& run : vector->lost) {
      isLost.resize(batch.size);
      std::fill_n(isLost.begin() + static_cast<ptrdiff_t>(run.begin), run.end - run.begin, true);
    }
  }
  if (isLost.empty()) return batch;
  Buffer<uint32_t> complete;
  for (uint32_t row = 0; row < batch.size; ++row) {
    if (!isLost[row]) complete.push(row);
  }
  return take(batch, complete);
}

}  // namespace floorplan
