#pragma once

#include <string>

#include "base/finding.h"
#include "thrift/protocol.h"

namespace floorplan::thrift {

/// A struct left as its bytes, to be parsed on use. The compact encoding of a struct does not depend on its place.
template <class T>
struct Raw {
  using Parsed = T;
  Bytes bytes;
};

template <class T>
concept IsRaw = std::same_as<T, Raw<typename T::Parsed>>;

template <class T>
consteval TType wireTypeOf() {
  if constexpr (kIsOptional<T>) return wireTypeOf<typename T::value_type>();
  if (std::same_as<T, bool>) return TType::T_BOOL;
  if (std::same_as<T, int8_t>) return TType::T_BYTE;
  if (std::same_as<T, int16_t>) return TType::T_I16;
  if (std::same_as<T, int32_t> || std::is_enum_v<T>) return TType::T_I32;
  if (std::same_as<T, int64_t>) return TType::T_I64;
  if (std::same_as<T, double>) return TType::T_DOUBLE;
  if (std::is_convertible_v<T, Bytes>) return TType::T_STRING;
  return kIsVector<T> ? TType::T_LIST : TType::T_STRUCT;
}

/// Reads records by their field tables. Unknown fields, and known ones of another type, are skipped; a member that is
/// not optional must be there. `Bytes` members point into the input. Throws Thrift's exceptions: see `parse`.
class Reader {
 public:
  struct ListHeader {
    TType type;
    uint32_t size;
  };

  explicit Reader(Bytes bytes);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader();

  size_t position() const { return static_cast<size_t>(protocol_.transport().at - begin_); }

  /// Calls `visit(id, type)` for each field of a struct. It must read or skip the value.
  template <class Visit>
  void readFields(Visit&& visit) {
    enter();
    const int16_t outer = protocol_.enterStruct();
    for (FieldHeader field{}; (field = readFieldHeader()).type != TType::T_STOP;) visit(field.id, field.type);
    protocol_.leaveStruct(outer);
    --depth_;
  }

  /// Whether a 32-bit field was stored under another width, which Thrift's own readers skip.
  bool metOddWidth() const { return metOddWidth_; }

  ListHeader readListHeader();
  void skip(TType type);

  // Out of line, in a file built for speed, where Thrift's own functions are inlined into them.
  void read(bool& value);
  void read(int8_t& value);
  void read(int16_t& value);
  void read(int32_t& value);
  void read(int64_t& value);
  void read(double& value);
  void read(Bytes& value);
  void read(std::string& value) { value = read<Bytes>(); }

  template <class T>
    requires std::is_enum_v<T>
  void read(T& value) {
    value = static_cast<T>(read<int32_t>());
  }
  template <class T>
  void read(std::optional<T>& value) {
    read(value.emplace());
  }
  template <class T>
  void read(Raw<T>& value) {
    const size_t start = position();
    skip(TType::T_STRUCT);
    value.bytes = {reinterpret_cast<const char*>(begin_ + start), position() - start};
  }
  template <class T>
  [[gnu::noinline]] void read(std::vector<T>& items) {
    const ListHeader list = readListHeader();
    if (list.size > 0 && !sameEncoding(list.type, wireTypeOf<T>())) reject("a list of the wrong type");
    items.clear();
    // The claimed size is backed by a byte an item at most, so it reserves only a modest number.
    items.reserve(std::min<size_t>(list.size, 1024));
    for (uint32_t i = 0; i < list.size; ++i) {
      if constexpr (std::same_as<T, bool>) {
        items.push_back(read<bool>());
      } else {
        read(items.emplace_back());
      }
    }
  }
  template <Record T>
  [[gnu::noinline]] void read(T& record) {
    uint32_t seen = 0;
    readFields([&](int16_t id, TType type) {
      bool known = false;
      record.fields([&]<class Member>(int wanted, const char*, Member& member) {
        if (id != wanted || !sameEncoding(type, wireTypeOf<Member>())) return;
        read(member);
        known = true;
        seen |= 1U << wanted;
      });
      if (!known) skip(type);
    });
    record.fields([&]<class Member>(int id, const char* name, Member&) {
      if (!kIsOptional<Member> && (seen >> id & 1) == 0) rejectMissing(name);
    });
  }

  template <class T>
  T read() {
    T value{};
    read(value);
    return value;
  }

  [[noreturn]] static void reject(const char* found);

 private:
  struct FieldHeader {
    TType type;
    int16_t id;
  };

  FieldHeader readFieldHeader();
  /// The three wider integers are all zigzag varints, and writers mix them up.
  static constexpr bool sameEncoding(TType found, TType wanted) {
    const auto isVarint = [](TType type) {
      return type == TType::T_I16 || type == TType::T_I32 || type == TType::T_I64;
    };
    return found == wanted || (isVarint(found) && isVarint(wanted));
  }
  [[noreturn]] static void rejectMissing(const char* name);
  void enter() {
    if (++depth_ > kMaxDepth) reject("structures nested too deeply");
  }
  void skipStruct();
  void skipContainer(TType type);
  void skipValue(TType type);

  static constexpr int kMaxDepth = 32;

  std::unique_ptr<Protocol> owned_;
  Protocol& protocol_;
  const uint8_t* begin_;
  std::string unusedName_;
  int depth_ = 0;
  TType fieldType_ = TType::T_STOP;
  bool metOddWidth_ = false;
};

/// How far a parse got. On failure, the record keeps whatever had been read.
struct Outcome {
  size_t size = 0;
  std::optional<std::string> problem;
  bool ranOut = false;
  bool metOddWidth = false;

  explicit operator bool() const { return !problem; }
};

/// Runs `work` on a reader of `bytes`, and turns Thrift's exceptions into an Outcome.
Outcome guarded(Bytes bytes, void (*work)(Reader&, void*), void* context);

template <class Work>
Outcome withReader(Bytes bytes, Work work) {
  return guarded(bytes, [](Reader& reader, void* context) { (*static_cast<Work*>(context))(reader); }, &work);
}

template <Record T>
Outcome parse(Bytes bytes, T& record) {
  return withReader(bytes, [&](Reader& reader) { reader.read(record); });
}

/// Parses, or fails with `cause`. `what` names the record in the message.
template <Record T>
T parseOr(Cause cause, std::string_view what, Bytes bytes) {
  T record{};
  const Outcome outcome = parse(bytes, record);
  if (!outcome) fail(cause, "Expected ", what, ", found ", *outcome.problem, ".");
  return record;
}

}  // namespace floorplan::thrift
