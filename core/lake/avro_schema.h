#pragma once

#include <deque>
#include <map>

#include "base/json_value.h"

namespace floorplan::lake {

struct AvroType {
  /// An enum is stored as an int, and a string as bytes.
  enum class Kind : uint8_t { Null, Boolean, Int, Long, Float, Double, Bytes, Fixed, Record, Array, Map, Union };
  /// A record's field, a union's branch, or the items of an array or a map.
  struct Member {
    const AvroType* type = nullptr;
    std::string name;
    /// Iceberg's `field-id`.
    std::optional<int64_t> id;
  };

  Kind kind = Kind::Null;
  /// Of a type whose values all take the same number of bytes.
  std::optional<uint64_t> size;
  std::vector<Member> members;
  /// How many types it is made of, and how deeply they nest.
  int64_t weight = 1;
  int depth = 1;
};

/// A type may not contain itself, which none in a manifest does. So reading a value takes bounded depth.
class AvroSchema {
 public:
  /// Fails with `log-damaged` or `too-large`.
  explicit AvroSchema(Bytes json);

  const AvroType& root() const { return *root_; }

 private:
  const AvroType* parse(JsonValue json, int depth);
  const AvroType* named(Bytes name);
  const AvroType* add(AvroType type);

  std::deque<AvroType> types_;
  std::map<std::string, const AvroType*, std::less<>> byName_;
  const AvroType* root_;
};

}  // namespace floorplan::lake
