#include "write/partial_rows.h"

#include "base/json_writer.h"

namespace floorplan {
namespace {

SharedColumn madeOptional(const Column& column) {
  std::vector<SchemaElement> elements{{.name = "schema", .numChildren = 1}};
  const bool isBareList = column.elements[0].repetitionType == Repetition::Repeated;
  if (isBareList) elements.push_back(element::list(column.name()));
  std::ranges::copy(column.elements, std::back_inserter(elements));
  // By this name, readers take the repeated element itself for the list's item.
  if (isBareList) elements[2].name = "array";
  elements[1].repetitionType = Repetition::Optional;
  return std::make_shared<const Column>(std::move(Schema(std::move(elements)).columns[0]));
}

}  // namespace

std::vector<SharedColumn> partialColumns(std::span<const SharedColumn> columns) {
  std::vector<SharedColumn> partial;
  for (const SharedColumn& column : columns) partial.push_back(madeOptional(*column));
  std::string name = "_lost";
  while (std::ranges::contains(columns, name, &Column::name)) name += "_";
  partial.push_back(std::make_shared<const Column>(makeColumn(element::string(), name)));
  return partial;
}

VectorPtr namesOfLostCells(std::span<const SharedColumn> columns, const Batch& batch) {
  VectorBuilder lists(0);
  for (size_t row = 0; row < batch.size; ++row) {
    std::vector<Bytes> names;
    for (size_t c = 0; c < columns.size(); ++c) {
      if (batch.vectors[c]->lossAt(row)) names.emplace_back(columns[c]->name());
    }
    if (names.empty())
      lists.addNull();
    else
      lists.add(toJson(names).view());
  }
  return lists.finish();
}

}  // namespace floorplan
