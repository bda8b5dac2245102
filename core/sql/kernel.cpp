#include "sql/kernel.h"

namespace floorplan::sql {

NewVector newVector(uint32_t width, size_t size) {
  auto vector = std::make_shared<Vector>(Vector{.size = size, .width = width});
  vector->storage.assign(uint64_t{width} * size, 0);
  vector->data = vector->storage.data();
  if (width == 0) vector->strings.assign(size, {});
  return vector;
}

NewVector newResult(uint32_t width, const Batch& operands) {
  NewVector result = newVector(width, operands.size);
  for (const VectorPtr& operand : operands.vectors) {
    if (width == 0) result->owners.push_back(operand);
    if (operand->nulls.empty()) continue;
    if (result->nulls.empty()) result->nulls.assign(operands.size, 0);
    std::ranges::transform(result->nulls, operand->nulls, result->nulls.begin(), std::bit_or());
  }
  return result;
}

void setNull(Vector& vector, size_t row) {
  if (vector.nulls.empty()) vector.nulls.assign(vector.size, 0);
  vector.nulls[row] = 1;
}

void failOverflow(const Type& type) {
  const bool canWiden = type.isExact() && type.storage() == Storage::Narrow;
  fail(Cause::BadQuery, "The result overflows ", type.name(), ".",
       !type.isExact()                ? ""
       : !canWiden                    ? " Cast an operand to DOUBLE."
       : type.id == Type::Id::Decimal ? " Cast an operand to a DECIMAL of 38 digits, or to DOUBLE."
       : type.bits < 64               ? " Cast an operand to BIGINT."
                                      : " Cast an operand to HUGEINT.");
}

}  // namespace floorplan::sql
