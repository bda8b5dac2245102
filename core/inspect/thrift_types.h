#pragma once

#include "thrift/reader.h"

namespace floorplan {

/// A record's field table, or an enum's names, as data, so that one walker can name the parts of any of them.
/// A list has the type of its items.
struct ThriftType {
  struct Member {
    int id;
    const char* name;
    /// Null for a plain number or string.
    const ThriftType* type;
  };

  std::vector<Member> members;
  Names names;
};

/// The structs that stand by themselves in a file.
enum class Structure : uint8_t {
  FileMetaData,
  FileCryptoMetaData,
  ColumnChunk,
  ColumnMetaData,
  PageHeader,
  ColumnIndex,
  OffsetIndex,
  BloomFilterHeader,
};

const ThriftType* thriftTypeOf(Structure structure);

}  // namespace floorplan
