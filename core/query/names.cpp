#include "query/names.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "scan/projection.h"
#include "syntax/tokens.h"

namespace floorplan {
namespace {

using sql::spellName;

std::vector<std::string> namesOfColumns(const Table& table) {
  std::vector<std::string> names;
  for (const TableColumn& column : table.columns()) names.push_back(column.column->name());
  return names;
}

void addFields(const Field& field, const std::string& reference, std::vector<std::string>& references) {
  references.push_back(reference);
  if (field.shape != Shape::Struct) return;
  for (const Field& child : field.children) addFields(child, reference + "." + spellName(child.name), references);
}

/// The fewest bytes to add, remove, change or swap with their neighbour.
size_t editDistance(Bytes a, Bytes b) {
  std::vector<size_t> older;
  std::vector<size_t> last;
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    older = std::exchange(last, row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

std::string suggestion(std::span<const std::string> names, Bytes typed) {
  const std::optional<size_t> nearest = nearestName(names, typed);
  return nearest ? message(" Did you mean ", spellName(names[*nearest]), "?") : "";
}

}  // namespace

NameIndex::NameIndex(std::vector<std::string> names) : names_(std::move(names)) {
  byFoldedName_.reserve(names_.size());
  for (size_t column = 0; column < names_.size(); ++column) byFoldedName_.emplace(folded(names_[column]), column);
}

NameIndex::NameIndex(const Table& table) : NameIndex(namesOfColumns(table)) {}

/// Those spelled just so, if there are any; else those in other letter cases.
std::vector<size_t> NameIndex::columnsNamed(const std::string& name) const {
  std::vector<size_t> exact;
  std::vector<size_t> alike;
  for (auto [at, end] = byFoldedName_.equal_range(folded(name)); at != end && exact.size() < 2; ++at)
    (names_[at->second] == name ? exact : alike).push_back(at->second);
  return exact.empty() ? alike : exact;
}

std::expected<NameIndex::Found, std::string> NameIndex::find(std::span<const std::string> names, Bytes position) const {
  if (size_t number = 0; !position.empty()) {
    std::from_chars(position.data(), position.data() + position.size(), number);
    if (number == 0 || number > size()) return std::unexpected(message("There is no column #", position, "."));
    return Found{number - 1, names.subspan(1)};
  }
  std::string whole = names[0];
  for (const std::string& name : names.subspan(1)) whole += "." + name;
  std::vector<size_t> columns = columnsNamed(names[0]);
  const std::span fields = columns.empty() ? names.last(0) : names.subspan(1);
  if (columns.empty()) columns = columnsNamed(whole);
  if (columns.empty()) {
    const std::string hint = suggestion(names_, names[0]);
    return std::unexpected(
        message("There is no column ", whole, ".", hint.empty() ? " Text goes in 'single quotes'." : hint));
  }
  if (columns.size() == 1) return Found{columns[0], fields};
  return std::unexpected(message("Several columns are named ", names[0], ". Give one by its position, as in #",
                                 std::to_string(std::ranges::min(columns) + 1), "."));
}

std::string NameIndex::referenceTo(size_t column) const {
  const std::string& name = names_[column];
  const bool isEnough = !name.empty() && isUtf8(name) && columnsNamed(name).size() == 1;
  return isEnough ? spellName(name) : "#" + std::to_string(column + 1);
}

std::string ColumnNames::referenceTo(int column, const Field& field) const {
  std::string reference = referenceTo(column);
  for (const Field* step : pathTo(table_.column(column).root, field)) reference += "." + spellName(step->name);
  return reference;
}

std::vector<std::string> ColumnNames::referencesTo(int column) const {
  std::vector<std::string> references;
  addFields(table_.column(column).root, referenceTo(column), references);
  return references;
}

std::expected<const Field*, std::string> findField(const Field& parent, const std::string& name) {
  if (const Field* exact = parent.child(name)) return exact;
  std::vector<std::string> names;
  for (const Field& child : parent.children) {
    if (folded(child.name) == folded(name)) return &child;
    names.push_back(child.name);
  }
  return std::unexpected(message(parent.name, " has no field ", name, ".", suggestion(names, name)));
}

std::optional<size_t> nearestName(std::span<const std::string> names, Bytes typed) {
  constexpr size_t kLongest = 64;
  if (typed.size() <= 2 || typed.size() > kLongest) return std::nullopt;
  const std::string wanted = folded(typed);
  const size_t tolerance = std::clamp<size_t>(wanted.size() / 3, 1, 3);
  std::optional<size_t> nearest;
  size_t least = tolerance + 1;
  for (size_t i = 0; i < names.size(); ++i) {
    const std::string name = folded(names[i]);
    size_t distance = name.size() > wanted.size() + tolerance ? SIZE_MAX : editDistance(wanted, name);
    // The start of a long name, or a word of it, is as good as a slip.
    if (name.contains(wanted)) distance = std::min(distance, tolerance);
    if (distance >= least) continue;
    least = distance;
    nearest = i;
  }
  return nearest;
}

}  // namespace floorplan
