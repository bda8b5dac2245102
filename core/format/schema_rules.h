#pragma once

#include <span>

#include "format/schema_element.h"

/// What the specification allows in a schema. Floorplan reads more than that, and other readers do not.
namespace floorplan {

/// What is wrong with the first of some elements, which is not the root, as the end of a sentence about it.
std::optional<std::string> faultOfFirst(std::span<const SchemaElement> elements);

/// Changes a footer's list of elements into the nearest that the specification allows, and that has the values that
/// Floorplan reads from it.
void legalize(std::span<SchemaElement> elements);

}  // namespace floorplan
