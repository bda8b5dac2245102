#pragma once

#include <expected>

#include "format/value_type.h"
#include "query/key_set.h"

namespace floorplan {

struct Literal {
  enum class Form : uint8_t { Null, Boolean, Number, String };

  Form form = Form::Null;
  std::string text;
  /// The word before a string, as in DATE '2024-02-15', in lower case.
  std::string keyword;
};

struct BoundLiteral {
  KeyPlace place;
  /// The same value as DuckDB takes it, whatever its time zone.
  std::string sql;
};

/// Places a literal that is not NULL among a type's values, exactly. The error says what the type takes.
std::expected<BoundLiteral, std::string> bindLiteral(const ValueType& type, const Literal& literal);

/// The value that has a key, as it is stored, where there is just one.
std::optional<std::string> storedValueOf(const ValueType& type, Bytes key);

}  // namespace floorplan
