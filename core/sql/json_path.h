#pragma once

#include "sql/expression.h"

namespace floorplan::sql {

/// `json ->> path`, where the path is a key, a position, `$.a[0]` or `/a/0`.
ExpressionPtr bindJsonText(const ExpressionPtr& json, const ExpressionPtr& path, Place place);

/// A field of a Variant, or an item of it, which is a Variant again. Items count from 1.
ExpressionPtr bindVariantPart(const ExpressionPtr& variant, const ExpressionPtr& key, Place place);

/// A loaded Variant as text: a string without its quotes, anything else as its JSON.
ExpressionPtr unquoted(const ExpressionPtr& variant);

}  // namespace floorplan::sql
