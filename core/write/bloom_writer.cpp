#include "write/bloom_writer.h"

#include <cmath>

#include "column/key.h"
#include "format/page_index.h"

namespace floorplan {
namespace {

/// Engines look up the bits of a filter's literal, though it also equals the other zero, or any other NaN.
template <class Float>
void addEqualFloats(Buffer<uint64_t>& hashes, Float number) {
  if (std::isnan(number)) number = std::numeric_limits<Float>::quiet_NaN();
  hashes.push(bloomHash(bytesOf(number)));
  if (number == 0 || std::isnan(number)) hashes.push(bloomHash(bytesOf(-number)));
}

/// DuckDB 1.5 looks a blob up by this text, even in the files that it writes itself.
std::string asDuckDbSpells(Bytes blob) {
  constexpr Bytes kDigits = "0123456789ABCDEF";
  std::string text;
  for (const char character : blob) {
    const auto byte = static_cast<uint8_t>(character);
    if (byte >= ' ' && byte <= '~' && !Bytes(R"(\'")").contains(character))
      text += character;
    else
      text += {'\\', 'x', kDigits[byte / 16], kDigits[byte % 16]};
  }
  return text;
}

/// More hashes than the specification asks for cost only false positives, while one too few would lose rows.
void addHashes(Buffer<uint64_t>& hashes, const ValueType& type, Bytes value) {
  hashes.push(bloomHash(value));
  if (type.kind == Kind::Binary || type.kind == Kind::Geometry) hashes.push(bloomHash(asDuckDbSpells(value)));
  if (type.kind == Kind::Double) addEqualFloats(hashes, load<double>(value));
  // DuckDB looks a FLOAT16 up as the float that it widens to.
  if (type.kind == Kind::Float || type.kind == Kind::Float16)
    addEqualFloats(hashes, static_cast<float>(asDouble(type, value)));
}

}  // namespace

void writeBloomFilter(Output& out, const ValueType& type, const Vector& values) {
  Buffer<uint64_t> hashes;
  for (size_t i = 0; i < values.size; ++i) addHashes(hashes, type, values.flatValue(i));
  std::ranges::sort(hashes);
  hashes.endAt(std::ranges::unique(hashes).begin());
  appendBloomFilter(out, hashes);
}

}  // namespace floorplan
