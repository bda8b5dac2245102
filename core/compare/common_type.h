#pragma once

#include "table/type_union.h"
#include "vector/vector.h"

/// A column that two tables share is compared in one type, which holds the values of both exactly. Where there is no
/// such type, it is compared as text.
namespace floorplan::compare {

enum class Spelling : uint8_t {
  /// The values are converted, and not spelled.
  None,
  CellText,
  /// All the digits of a number and no others, so that 1, 1.0 and 1.00 agree.
  Digits,
  /// Without the `Z`, since INT96 does not say whether it is UTC.
  WithoutZone,
};
Names namesOf(Spelling);

struct CommonType {
  SharedColumn column;
  Spelling spelling = Spelling::None;
};

/// `isInexact` says that a value has been met which the wider type cannot hold.
CommonType commonType(const SharedColumn& before, const SharedColumn& after, bool isInexact);

/// Fails with `schema-drift` rather than change a value.
VectorPtr toCommonType(const Column& own, const Column& common, Spelling spelling, const VectorPtr& vector);

}  // namespace floorplan::compare
