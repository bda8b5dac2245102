#include "inspect/thrift_types.h"

#include <forward_list>

#include "format/file_metadata.h"
#include "format/page_metadata.h"

namespace floorplan {
namespace {

/// Lives as long as the module.
[[gnu::noinline]] ThriftType& newType(Names names = {}) {
  static thread_local std::forward_list<ThriftType> types;
  return types.emplace_front(std::vector<ThriftType::Member>(), names);
}

[[gnu::noinline]] void addMember(ThriftType& type, int id, const char* name, const ThriftType* held) {
  type.members.push_back({id, name, held});
}

template <class T>
const ThriftType* describe() {
  if constexpr (kIsOptional<T> || kIsVector<T>) {
    return describe<typename T::value_type>();
  } else if constexpr (thrift::IsRaw<T>) {
    return describe<typename T::Parsed>();
  } else if constexpr (NamedEnum<T>) {
    return &newType(namesOf(T{}));
  } else if constexpr (Record<T>) {
    ThriftType& type = newType();
    T record;
    record.fields(
        [&]<class Member>(int id, const char* name, Member&) { addMember(type, id, name, describe<Member>()); });
    return &type;
  } else {
    return nullptr;
  }
}

}  // namespace

const ThriftType* thriftTypeOf(Structure structure) {
  static thread_local const ThriftType* const kTypes[] = {
      describe<FileMetaData>(), describe<FileCryptoMetaData>(), describe<ColumnChunk>(), describe<ColumnMetaData>(),
      describe<PageHeader>(),   describe<ColumnIndex>(),        describe<OffsetIndex>(), describe<BloomFilterHeader>()};
  return kTypes[std::to_underlying(structure)];
}

}  // namespace floorplan
