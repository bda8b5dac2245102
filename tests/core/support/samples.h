#pragma once

#include "support/file_builder.h"
#include "support/json.h"

/// Small inputs that the tests expect exact answers for, and that the fuzzers start from.
namespace floorplan::test {

struct SampleLayout {
  bool isNested = false;
  bool hasIndex = false;
  PageStyle style;
  int rowGroups = 2;
};

struct SampleFile {
  std::string bytes;
  Rows rows;
  /// Where its pages end.
  size_t dataEnd = 0;
};

/// Two columns, each chunk in several pages with checksums. No two cells that have a value are the same.
SampleFile sampleFile(SampleLayout layout);
/// Flat and nested, V1 and V2, with and without an offset index.
std::vector<SampleLayout> sampleLayouts();

struct Spelled {
  std::string bytes;
  std::string text;
};

/// Names the fields `b`, `a` and `c"`.
std::string variantMetadata();
/// Values for that metadata: each primitive, and each size of container.
std::vector<Spelled> variantSamples();
/// A Variant column whose field `a` is shredded as a list of integers.
SampleFile shreddedVariantFile();
std::vector<Spelled> wkbSamples();

}  // namespace floorplan::test
