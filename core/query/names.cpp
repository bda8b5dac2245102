#include "query/names.h"

#include <algorithm>

#include "base/text.h"
#include "query/tokens.h"
#include "scan/projection.h"

namespace floorplan {
namespace {

std::string spelled(const std::string& name) { return isPlainName(name) ? name : quoted(name, '"'); }

const Field* findField(const Field& parent, const std::string& name) {
  if (parent.shape != Shape::Struct) return nullptr;
  if (const Field* exact = parent.child(name)) return exact;
  const auto found =
      std::ranges::find(parent.children, folded(name), [](const Field& child) { return folded(child.name); });
  return found == parent.children.end() ? nullptr : &*found;
}

void addFields(const Field& field, const std::string& reference, std::vector<std::string>& references) {
  references.push_back(reference);
  if (field.shape != Shape::Struct) return;
  for (const Field& child : field.children) addFields(child, reference + "." + spelled(child.name), references);
}

std::string suggestion(const Table& table, const std::string& name) {
  if (name.size() <= 2) return "";
  const std::string part = folded(name);
  for (int c = 0; c < table.columnCount(); ++c) {
    const std::string& other = table.column(c).name();
    if (folded(other).contains(part)) return message(" Did you mean ", spelled(other), "?");
  }
  return "";
}

}  // namespace

ColumnNames::ColumnNames(const Table& table) : table_(table) {
  byFoldedName_.reserve(table.columnCount());
  for (int c = 0; c < table.columnCount(); ++c) byFoldedName_.emplace(folded(table.column(c).name()), c);
}

/// Those spelled just so, if there are any; else those in other letter cases.
std::vector<int> ColumnNames::columnsNamed(const std::string& name) const {
  std::vector<int> exact;
  std::vector<int> alike;
  for (auto [at, end] = byFoldedName_.equal_range(folded(name)); at != end && exact.size() < 2; ++at) {
    (table_.column(at->second).name() == name ? exact : alike).push_back(at->second);
  }
  return exact.empty() ? alike : exact;
}

std::expected<FieldRef, std::string> ColumnNames::resolve(std::span<const std::string> names,
                                                          std::optional<int> position) const {
  std::string whole = names[0];
  for (const std::string& name : names.subspan(1)) whole += "." + name;
  std::vector<int> columns = position ? std::vector{*position - 1} : columnsNamed(names[0]);
  if (columns.empty()) {
    columns = columnsNamed(whole);
    names = names.first(1);
  }
  if (columns.empty() || columns[0] < 0 || columns[0] >= table_.columnCount())
    return std::unexpected(message("There is no column ", whole, ".", suggestion(table_, whole)));
  if (columns.size() > 1) {
    return std::unexpected(message("Several columns are named ", names[0], ". Give one by its position, as in #",
                                   std::to_string(std::ranges::min(columns) + 1), "."));
  }
  FieldRef ref{columns[0], &table_.column(columns[0]).root};
  for (const std::string& name : names.subspan(1)) {
    const Field* child = findField(*ref.field, name);
    if (!child)
      return std::unexpected(message(
          ref.field->name,
          ref.field->shape == Shape::Struct ? " has no field " : " is not a struct, so it has no field ", name, "."));
    ref.field = child;
    ref.path.push_back(child->name);
  }
  return ref;
}

std::string ColumnNames::referenceTo(int column) const {
  const std::string& name = table_.column(column).name();
  const bool isEnough = !name.empty() && isUtf8(name) && columnsNamed(name).size() == 1;
  return isEnough ? spelled(name) : "#" + std::to_string(column + 1);
}

std::string ColumnNames::referenceTo(int column, const Field& field) const {
  std::string reference = referenceTo(column);
  for (const Field* step : pathTo(table_.column(column).root, field)) reference += "." + spelled(step->name);
  return reference;
}

std::vector<std::string> ColumnNames::referencesTo(int column) const {
  std::vector<std::string> references;
  addFields(table_.column(column).root, referenceTo(column), references);
  return references;
}

}  // namespace floorplan
