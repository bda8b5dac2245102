#pragma once

#include <expected>

#include "format/value_type.h"
#include "query/key_set.h"
#include "syntax/syntax.h"

namespace floorplan::sql {

struct PlacedLiteral {
  KeyPlace place;
  /// The same value as DuckDB takes it, whatever its time zone.
  Syntax forDuckDb;
};

/// Places a literal that is not NULL among a type's values, exactly. The error says what the type takes.
std::expected<PlacedLiteral, std::string> placeLiteral(const ValueType& type, const Syntax& literal);

}  // namespace floorplan::sql
