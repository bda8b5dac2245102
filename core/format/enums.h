#pragma once

#include <cstdint>

#include "base/reflect.h"

/// The enumerations of parquet.thrift. A file may hold values beyond those named.
namespace floorplan {

enum class PhysicalType : int32_t { Boolean, Int32, Int64, Int96, Float, Double, ByteArray, FixedLenByteArray };
Names namesOf(PhysicalType);

enum class ConvertedType : int32_t {
  Utf8,
  Map,
  MapKeyValue,
  List,
  Enum,
  Decimal,
  Date,
  TimeMillis,
  TimeMicros,
  TimestampMillis,
  TimestampMicros,
  Uint8,
  Uint16,
  Uint32,
  Uint64,
  Int8,
  Int16,
  Int32,
  Int64,
  Json,
  Bson,
  Interval
};
Names namesOf(ConvertedType);

enum class Repetition : int32_t { Required, Optional, Repeated };
Names namesOf(Repetition);

enum class Encoding : int32_t {
  Plain,
  GroupVarInt,
  PlainDictionary,
  Rle,
  BitPacked,
  DeltaBinaryPacked,
  DeltaLengthByteArray,
  DeltaByteArray,
  RleDictionary,
  ByteStreamSplit,
  Alp
};
Names namesOf(Encoding);

enum class PageType : int32_t { DataPage, IndexPage, DictionaryPage, DataPageV2 };
Names namesOf(PageType);

enum class BoundaryOrder : int32_t { Unordered, Ascending, Descending };
Names namesOf(BoundaryOrder);

enum class EdgeAlgorithm : int32_t { Spherical, Vincenty, Thomas, Andoyer, Karney };
Names namesOf(EdgeAlgorithm);

inline bool usesDictionary(Encoding encoding) {
  return encoding == Encoding::PlainDictionary || encoding == Encoding::RleDictionary;
}

}  // namespace floorplan
