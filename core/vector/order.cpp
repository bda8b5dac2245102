#include "vector/order.h"

#include "column/key.h"
#include "vector/variant_text.h"

namespace floorplan {
namespace {

enum Marker : char { ListEnds, HasValue, IsNull };

/// Zeros are escaped and two end the key, so that a shorter key is less than any that it starts.
void appendTerminated(Output& key, Bytes bytes) {
  for (size_t at = 0; (at = bytes.find('\0')) != Bytes::npos; bytes.remove_prefix(at + 1)) {
    key += bytes.substr(0, at + 1);
    key.push(1);
  }
  key += bytes;
  key += Bytes("\0\0", 2);
}

void appendChildren(Output& key, FieldType type, const Vector& vector, size_t row) {
  for (size_t i = 0; i < vector.children.size(); ++i) {
    const Vector& child = *vector.children[i];
    key.push(child.isNull(row) ? IsNull : HasValue);
    if (!child.isNull(row)) appendOrderKey(key, type.child(i), child, row);
  }
}

}  // namespace

void appendOrderKey(Output& key, FieldType type, const Vector& vector, size_t row) {
  static thread_local Output scratch;
  switch (type.shape()) {
    case Shape::Value:
      if (type.value().comparesAsBytes()) return appendTerminated(key, vector.value(row));
      return key.append(keyOf(type.value(), vector.value(row), scratch));
    case Shape::Struct: return appendChildren(key, type, vector, row);
    case Shape::List:
    case Shape::Map:
      for (size_t item = vector.offsets[row]; item < vector.offsets[row + 1]; ++item)
        appendChildren(key, type, vector, item);
      return key.push(ListEnds);
    case Shape::Variant:
      scratch.clear();
      // One that does not make sense is reported where it is shown, and here only has to have some place.
      std::ignore = attempt([&] { appendVariant(scratch, type, vector, row); });
      return appendTerminated(key, scratch.view());
  }
}

void numericKeys(const ValueType& type, const Vector& flat, Buffer<uint64_t>& keys) {
  keys.resize(flat.size);
  if (flat.width > 0) return numericKeys(type, flat.data, flat.size, keys.data());
  for (size_t row = 0; row < flat.size; ++row) keys[row] = numericKey(type, flat.strings[row]);
}

}  // namespace floorplan
