#include "compare/plan.h"

#include "write/parquet_file.h"

namespace floorplan::compare {

Output writeSchema(const Table& table, const Projection& projection) {
  return writeFileEnd(table, projection, {}, std::nullopt, std::nullopt);
}

std::shared_ptr<const Schema> readSchema(Bytes written) {
  SchemaPool schemas;
  return Footer::parse({nullptr, written}, 0, false, {}, schemas).schema;
}

Plan planComparison(const Table& before, const std::shared_ptr<const Schema>& after, const PlanRequest& request) {
  Plan plan;
  plan.changes.columns.push_back(std::make_shared<const Column>(makeColumn(element::string(), "_change")));
  if (!request.before.empty()) plan.changes.fields.emplace_back();
  for (int32_t common = 1; std::cmp_less_equal(common, request.before.size()); ++common) {
    const int32_t first = request.before[common - 1];
    const int32_t second = request.after.at(common - 1);
    const CommonType type = commonType(before.columns()[first].column, SharedColumn(after, &after->columns.at(second)),
                                       std::ranges::contains(request.inexact, common));
    const bool isKey = std::ranges::contains(request.key, common);
    plan.before.push_back({first, common, type.spelling, isKey});
    plan.after.push_back({second, common, type.spelling, isKey});
    plan.changes.columns.push_back(type.column);
    const bool keepsType = type.column->typeName() == before.column(first).typeName();
    plan.changes.fields.push_back(keepsType ? TableField::of(before, first) : TableField{});
  }
  return plan;
}

}  // namespace floorplan::compare
