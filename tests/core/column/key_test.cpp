#include "column/key.h"
#include "support/testing.h"

namespace floorplan::test {
namespace {

template <class T>
Strings stored(std::initializer_list<T> values) {
  Strings strings;
  for (const T value : values) strings.push_back(littleEndian(value));
  return strings;
}

void checkAscending(const SchemaElement& element, const Strings& values) {
  const ValueType type = resolveType(element);
  for (size_t i = 1; i < values.size(); ++i) {
    CAPTURE(type.name, i);
    CHECK(keyOf(type, values[i - 1]) < keyOf(type, values[i]));
    if (hasNumericKey(type)) CHECK(keyBytes(numericKey(type, values[i])) == keyOf(type, values[i]));
  }
}

TEST_CASE("Keys compare as their values do") {
  using enum PhysicalType;
  checkAscending(element::physical(Boolean), stored({false, true}));
  checkAscending(element::physical(Int32), stored({INT32_MIN, -1, 0, 255, 256, INT32_MAX}));
  checkAscending(element::physical(Int64), stored<int64_t>({INT64_MIN, -1, 0, 1, INT64_MAX}));
  checkAscending(element::integer(32, false), stored({0, INT32_MAX, INT32_MIN, -1}));
  checkAscending(element::integer(64, false), stored<int64_t>({0, INT64_MAX, INT64_MIN, -1}));
  checkAscending(element::physical(Double), stored<double>({-INFINITY, -1, -5e-324, 0, 5e-324, 1, INFINITY, -NAN}));
  checkAscending(element::physical(Float), stored<float>({-INFINITY, -1, 0, 1, INFINITY, NAN}));
  checkAscending(annotatedAs({.float16 = Tag{}}, FixedLenByteArray, 2),
                 stored<uint16_t>({0xFC00, 0xBC00, 0, 1, 0x7C00, 0xFE00}));
  checkAscending(element::decimal(FixedLenByteArray, 2, 4, 1), {"\x80\x01", "\xff\xff", fromHex("0080"), "\x7f\xff"});
  checkAscending(element::decimal(ByteArray, 0, 38, 0), {'\x80' + std::string(11, '\0'), "\xff\x7f", "\x80", "\x7f",
                                                         fromHex("0080"), std::string(12, '\x7f')});
  const auto int96 = [](int32_t day, int64_t nanos) { return littleEndian(nanos) + int32(day); };
  checkAscending(element::physical(Int96), {int96(1, 999), int96(1, 1000), int96(1, 1001), int96(5'373'484, 0)});
  checkAscending(element::string(), {"", "Z", "a", "ab", "é"});
}

TEST_CASE("The two zeros are one key, and so are all NaNs") {
  const ValueType type = plainType(PhysicalType::Double);
  CHECK(keyOf(type, bytesOf(0.0)) == keyOf(type, bytesOf(-0.0)));
  CHECK(keyOf(type, bytesOf(double{NAN})) == keyOf(type, std::string(8, '\xff')));
}

}  // namespace
}  // namespace floorplan::test
