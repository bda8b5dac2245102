#include "format/enums.h"

namespace floorplan {

Names namesOf(PhysicalType) {
  static constexpr std::string_view kNames[] = {"BOOLEAN", "INT32",  "INT64",      "INT96",
                                                "FLOAT",   "DOUBLE", "BYTE_ARRAY", "FIXED_LEN_BYTE_ARRAY"};
  return kNames;
}

Names namesOf(ConvertedType) {
  static constexpr std::string_view kNames[] = {"UTF8",
                                                "MAP",
                                                "MAP_KEY_VALUE",
                                                "LIST",
                                                "ENUM",
                                                "DECIMAL",
                                                "DATE",
                                                "TIME_MILLIS",
                                                "TIME_MICROS",
                                                "TIMESTAMP_MILLIS",
                                                "TIMESTAMP_MICROS",
                                                "UINT_8",
                                                "UINT_16",
                                                "UINT_32",
                                                "UINT_64",
                                                "INT_8",
                                                "INT_16",
                                                "INT_32",
                                                "INT_64",
                                                "JSON",
                                                "BSON",
                                                "INTERVAL"};
  return kNames;
}

Names namesOf(Repetition) {
  static constexpr std::string_view kNames[] = {"REQUIRED", "OPTIONAL", "REPEATED"};
  return kNames;
}

Names namesOf(Encoding) {
  static constexpr std::string_view kNames[] = {"PLAIN",
                                                "",
                                                "PLAIN_DICTIONARY",
                                                "RLE",
                                                "BIT_PACKED",
                                                "DELTA_BINARY_PACKED",
                                                "DELTA_LENGTH_BYTE_ARRAY",
                                                "DELTA_BYTE_ARRAY",
                                                "RLE_DICTIONARY",
                                                "BYTE_STREAM_SPLIT",
                                                "ALP"};
  return kNames;
}

Names namesOf(PageType) {
  static constexpr std::string_view kNames[] = {"DATA_PAGE", "INDEX_PAGE", "DICTIONARY_PAGE", "DATA_PAGE_V2"};
  return kNames;
}

Names namesOf(BoundaryOrder) {
  static constexpr std::string_view kNames[] = {"UNORDERED", "ASCENDING", "DESCENDING"};
  return kNames;
}

Names namesOf(EdgeAlgorithm) {
  static constexpr std::string_view kNames[] = {"SPHERICAL", "VINCENTY", "THOMAS", "ANDOYER", "KARNEY"};
  return kNames;
}

}  // namespace floorplan
