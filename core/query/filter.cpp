#include "query/filter.h"

#include <algorithm>
#include <map>

#include "base/limits.h"

namespace floorplan {
namespace {

bool comparesKeys(const Filter& filter) {
  return filter.form == Filter::Form::Test && filter.test.form == Test::Form::Keys && !filter.test.comparesText;
}

/// By halves, so that a chain of a hundred thousand comparisons does not take quadratic time.
KeySet combined(std::span<const KeySet> sets, bool isAll) {
  if (sets.size() == 1) return sets[0];
  const KeySet first = combined(sets.first(sets.size() / 2), isAll);
  const KeySet second = combined(sets.subspan(sets.size() / 2), isAll);
  return isAll ? first.intersect(second) : first.unite(second);
}

class Joiner {
 public:
  explicit Joiner(Filter::Form form) : group_{form} {}

  void add(Filter filter) {
    if (filter.form == group_.form) {
      for (Filter& child : filter.children) add(std::move(child));
      return;
    }
    if (comparesKeys(filter)) {
      std::vector<KeySet>& sets = keys_[filter.test.field];
      sets.push_back(std::move(filter.test.keys));
      if (sets.size() > 1) return;
    }
    group_.children.push_back(std::move(filter));
  }

  Filter finish() {
    for (Filter& child : group_.children) {
      if (comparesKeys(child)) child.test.keys = combined(keys_[child.test.field], group_.form == Filter::Form::All);
    }
    // An equality leaves the fewest rows for the tests after it.
    const auto isEquality = [](const Filter& child) { return comparesKeys(child) && child.test.keys.points(); };
    const auto first = std::ranges::find_if(group_.children, isEquality);
    if (group_.form == Filter::Form::All && first != group_.children.end())
      std::rotate(group_.children.begin(), first, first + 1);
    return group_.children.size() == 1 ? std::move(group_.children[0]) : std::move(group_);
  }

 private:
  Filter group_;
  std::map<TableField, std::vector<KeySet>> keys_;
};

Filter joined(Filter::Form form, std::vector<Filter> filters) {
  if (filters.size() == 1) return std::move(filters[0]);
  Joiner joiner(form);
  for (Filter& filter : filters) joiner.add(std::move(filter));
  return joiner.finish();
}

void addFields(const Filter& filter, std::set<TableField>& fields) {
  if (filter.form == Filter::Form::Test) fields.insert(filter.test.field);
  if (filter.condition) fields.insert(filter.condition->fields.begin(), filter.condition->fields.end());
  for (const Filter& child : filter.children) addFields(child, fields);
}

/// In lower case, every character that a type's cell text can have.
std::optional<Bytes> alphabetOf(const ValueType& type) {
  if (type.kind == Kind::Boolean) return "truefals";
  if (type.isInteger()) return "0123456789-";
  if (type.isFloat()) return "0123456789-+.enaifty";
  if (type.kind == Kind::Decimal && type.width > 0) return "0123456789-.";
  if (type.kind == Kind::Uuid) return "0123456789abcdef-";
  return type.isTemporal() && !type.isText() ? std::optional<Bytes>("0123456789-+:. zq") : std::nullopt;
}

}  // namespace

Filter Filter::allOf(std::vector<Filter> filters) { return joined(Form::All, std::move(filters)); }
Filter Filter::anyOf(std::vector<Filter> filters) { return joined(Form::Any, std::move(filters)); }

std::vector<TableField> Filter::fields() const {
  std::set<TableField> fields;
  addFields(*this, fields);
  return {fields.begin(), fields.end()};
}

const ValueType& comparedType(FieldType field) {
  static const ValueType kText = resolveType(element::string());
  return field.isFlat() ? field.value() : kText;
}

Filter searchFilter(const Table& table, Bytes text, std::span<const TableField> fields) {
  if (text.empty()) return {};
  if (text.size() > limits::kFilterBytes)
    fail(Cause::BadQuery, "The search is longer than the limit of ", ByteSize{limits::kFilterBytes}, ".");
  const Pattern pattern = Pattern::search(text);
  std::vector<Filter> tests;
  for (const TableField field : fields) {
    const std::optional<Bytes> alphabet = alphabetOf(comparedType(table, field));
    if (alphabet && !pattern.fitsAlphabet(*alphabet)) continue;
    tests.push_back(
        Filter::of({.form = Test::Form::Pattern, .field = field, .pattern = pattern, .matchesShownText = true}));
  }
  return Filter::anyOf(std::move(tests));
}

}  // namespace floorplan
