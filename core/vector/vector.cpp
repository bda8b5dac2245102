#include "vector/vector.h"

namespace floorplan {

const Loss* Vector::lossAt(size_t row) const {
  const auto run = std::ranges::upper_bound(lost, row, {}, &LostRows::end);
  return run != lost.end() && run->begin <= row ? &run->loss : nullptr;
}

void addLostRow(std::vector<LostRows>& lost, size_t row, const Loss& loss) {
  if (!lost.empty() && lost.back().end == row && lost.back().loss == loss)
    ++lost.back().end;
  else
    lost.push_back({row, row + 1, loss});
}

void VectorBuilder::addNull() {
  Buffer<uint8_t>& nulls = vector_->nulls;
  while (nulls.size() < vector_->size) nulls.push(0);
  nulls.push(1);
  std::fill_n(bytes().extend(vector_->width), vector_->width, 0);
  endValue();
}

void VectorBuilder::addLost(const Loss& loss) {
  addLostRow(vector_->lost, vector_->size, loss);
  addNull();
}

std::shared_ptr<Vector> VectorBuilder::finish() {
  Vector& vector = *vector_;
  while (!vector.nulls.empty() && vector.nulls.size() < vector.size) vector.nulls.push(0);
  vector.data = vector.storage.extend(0) - vector.storage.size();
  vector.strings.resize(ends_.size());
  for (uint32_t row = 0, start = 0; row < ends_.size(); start = ends_[row++])
    vector.strings[row] = {vector.data + start, ends_[row] - start};
  return std::move(vector_);
}

VectorPtr constantVector(uint32_t width, std::optional<Bytes> value, size_t size) {
  VectorBuilder entry(width);
  entry.add(value ? *value : Bytes(std::string(width, '\0')));
  auto vector =
      std::make_shared<Vector>(Vector{.form = Vector::Form::Constant, .size = size, .dictionary = entry.finish()});
  if (!value) vector->nulls.assign(size, 1);
  return vector;
}

}  // namespace floorplan
