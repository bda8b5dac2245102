#pragma once

#include "sql/binder.h"
#include "sql/plan.h"

namespace floorplan::sql {

/// One SELECT with its stars, aliases, positions and ALLs resolved. Every expression is over its input.
struct BoundSelect {
  std::vector<std::string> names;
  Expressions outputs;
  ExpressionPtr where;
  /// Set if it groups or aggregates.
  std::optional<Expressions> keys;
  ExpressionPtr having;
  std::vector<OrderKey> order;
  Range kept;
};

BoundSelect bindSelect(const Select& select, const Scope& scope);

}  // namespace floorplan::sql
