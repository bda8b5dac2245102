#pragma once

#include <catch2/catch_message.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_container_properties.hpp>
#include <random>

#include "support/fixtures.h"
#include "support/samples.h"

namespace floorplan::test {

/// Always from the same seed. It uses no standard distribution, since those differ between libraries.
class Random {
 public:
  uint64_t bits(int width) { return width == 0 ? 0 : engine_() >> (64 - width); }
  size_t below(size_t limit) { return engine_() % limit; }
  Numbers numbers(size_t count, int width) {
    Numbers values(count);
    for (uint64_t& value : values) value = bits(width);
    return values;
  }
  std::string text(size_t length, const Strings& alphabet) {
    std::string text;
    while (length-- > 0) text += alphabet[below(alphabet.size())];
    return text;
  }
  std::string bytes(size_t size) {
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(engine_());
    return bytes;
  }

 private:
  std::mt19937_64 engine_{1};
};

/// The name of the cause that `work` fails with, or `none`.
template <class Work>
std::string causeOf(Work work) {
  const Result<void> result = attempt([&] { work(); });
  return result ? "none" : message(result.error().cause);
}

inline Strings causesOf(const Findings& findings) {
  Strings causes;
  for (const Finding& finding : findings) causes.push_back(message(finding.cause));
  return causes;
}

inline Output outputOf(Bytes bytes) {
  Output out;
  out += bytes;
  return out;
}

/// Bytes with nothing after them, so that the sanitizer sees any read past their end.
class Exact {
 public:
  explicit Exact(Bytes bytes) : bytes_(bytes.begin(), bytes.end()) {}
  Bytes view() const { return {bytes_.data(), bytes_.size()}; }

 private:
  std::vector<char> bytes_;
};

inline Rows part(const Rows& rows, Range range) { return {rows.begin() + range.start, rows.begin() + range.end}; }

inline ValueType plainType(PhysicalType type) { return resolveType(element::physical(type)); }

inline SchemaElement annotatedAs(LogicalType logical, PhysicalType type, int32_t length = 0) {
  SchemaElement annotated = element::physical(type, length);
  annotated.logicalType = std::move(logical);
  return annotated;
}

/// A file of one optional column, `x`.
inline std::string columnFile(const SchemaElement& type, const std::vector<std::optional<std::string>>& values) {
  Entries entries;
  for (const auto& value : values) entries.push_back({0, value.has_value(), value});
  return FileBuilder({leafNode(Repetition::Optional, "x", type)}).addEntries({entries}).finish();
}

}  // namespace floorplan::test
