#include "check/thrift_conformance.h"

#include "base/text.h"
#include "format/file_metadata.h"

namespace floorplan {
namespace {

using thrift::TType;

template <class T, class... Among>
constexpr bool kIsAmong = (std::same_as<T, Among> || ...);

template <class T>
constexpr bool kIsUnion =
    kIsAmong<T, LogicalType, TimeUnitUnion, ColumnOrder, EncryptionAlgorithm, ColumnCryptoMetaData>;

/// The fields that the format requires, and that the core's structs make optional because reading can do without them.
template <class T>
bool isRequiredAnyway(int id) {
  if (std::same_as<T, ColumnMetaData>) return id == 3;
  if (std::same_as<T, BoundingBox>) return id <= 4;
  return kIsAmong<T, ColumnChunk, RowGroup> && id == 2;
}

/// Thrift stores strings and binaries alike.
bool isString(std::string_view name) {
  constexpr std::string_view kStrings[] = {"name", "key", "value", "created_by", "path_in_schema", "file_path", "crs"};
  return std::ranges::contains(kStrings, name);
}

class Conformance {
 public:
  explicit Conformance(std::vector<std::string>& faults) : faults_(faults) {}

  template <class T>
  void checkValue(thrift::Reader& reader, const char* name) {
    if constexpr (kIsOptional<T>) {
      checkValue<typename T::value_type>(reader, name);
    } else if constexpr (thrift::IsRaw<T>) {
      checkValue<typename T::Parsed>(reader, name);
    } else if constexpr (Record<T>) {
      checkRecord<T>(reader, name);
    } else if constexpr (kIsVector<T>) {
      checkList<typename T::value_type>(reader, name);
    } else if constexpr (std::is_convertible_v<T, Bytes>) {
      if (!isUtf8(reader.read<Bytes>()) && isString(name)) note(name, "is not UTF-8");
    } else if constexpr (std::is_enum_v<T>) {
      if (nameOf(reader.read<T>()).empty()) note(name, "has a value that the format does not define");
    } else {
      reader.read<T>();
    }
  }

 private:
  [[gnu::noinline]] void note(const char* name, const char* what) {
    constexpr size_t kMostFaults = 20;
    const std::string fault = message("its field ", name, " ", what);
    if (faults_.size() < kMostFaults && !std::ranges::contains(faults_, fault)) faults_.push_back(fault);
  }

  template <class T>
  [[gnu::noinline]] void checkList(thrift::Reader& reader, const char* name) {
    const thrift::Reader::ListHeader list = reader.readListHeader();
    const bool isRight = list.type == thrift::wireTypeOf<T>();
    if (!isRight && list.size > 0) note(name, "is a list of the wrong Thrift type");
    for (uint32_t i = 0; i < list.size; ++i) isRight ? checkValue<T>(reader, name) : reader.skip(list.type);
  }

  template <class T>
  [[gnu::noinline]] void checkRecord(thrift::Reader& reader, const char* name) {
    const T record{};
    uint32_t seen = 0;
    int members = 0;
    reader.readFields([&](int16_t id, TType type) {
      bool isRead = false;
      ++members;
      record.fields([&]<class Member>(int wanted, const char* field, const Member&) {
        if (id != wanted) return;
        seen |= 1U << wanted;
        isRead = type == thrift::wireTypeOf<Member>();
        isRead ? checkValue<Member>(reader, field) : note(field, "has the wrong Thrift type");
      });
      if (!isRead) reader.skip(type);
    });
    record.fields([&]<class Member>(int id, const char* field, const Member&) {
      if ((seen >> id & 1) == 0 && (!kIsOptional<Member> || isRequiredAnyway<T>(id)))
        note(field, "is required, and missing");
    });
    if (kIsUnion<T> && members != 1) note(name, "is a union that does not have just one member");
  }

  std::vector<std::string>& faults_;
};

}  // namespace

std::vector<std::string> thriftFaultsOfFooter(Bytes footer) {
  std::vector<std::string> faults;
  const thrift::Outcome outcome = thrift::withReader(
      footer, [&](thrift::Reader& reader) { Conformance(faults).checkValue<FileMetaData>(reader, ""); });
  if (!outcome) faults.push_back("it has " + *outcome.problem);
  return faults;
}

}  // namespace floorplan
