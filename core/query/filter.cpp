#include "query/filter.h"

#include <algorithm>

#include "base/limits.h"

namespace floorplan {
namespace {

bool comparesKeys(const Filter& filter) {
  return filter.form == Filter::Form::Test && filter.test.form == Test::Form::Keys;
}

void join(Filter& group, Filter filter) {
  if (filter.form == group.form) {
    for (Filter& child : filter.children) join(group, std::move(child));
    return;
  }
  const auto isSameColumn = [&](const Filter& other) {
    return comparesKeys(other) && other.test.ref == filter.test.ref;
  };
  const auto same = comparesKeys(filter) ? std::ranges::find_if(group.children, isSameColumn) : group.children.end();
  if (same == group.children.end()) return group.children.push_back(std::move(filter));
  KeySet& keys = same->test.keys;
  keys = group.form == Filter::Form::All ? keys.intersect(filter.test.keys) : keys.unite(filter.test.keys);
}

Filter joined(Filter::Form form, std::vector<Filter> filters) {
  Filter group{form};
  for (Filter& filter : filters) join(group, std::move(filter));
  return group.children.size() == 1 ? std::move(group.children[0]) : std::move(group);
}

void addColumns(const Filter& filter, std::vector<int>& columns) {
  if (filter.form == Filter::Form::Test) columns.push_back(filter.test.ref.column);
  for (const Filter& child : filter.children) addColumns(child, columns);
}

/// In lower case, every character that a type's cell text can have.
std::optional<Bytes> alphabetOf(const ValueType& type) {
  if (type.kind == Kind::Boolean) return "truefals";
  if (type.isInteger()) return "0123456789-";
  if (type.isFloat()) return "0123456789-+.enaifty";
  if (type.kind == Kind::Decimal && type.width > 0) return "0123456789-.";
  if (type.kind == Kind::Uuid) return "0123456789abcdef-";
  return type.isTemporal() ? std::optional<Bytes>("0123456789-+:. z") : std::nullopt;
}

}  // namespace

Filter Filter::allOf(std::vector<Filter> filters) { return joined(Form::All, std::move(filters)); }
Filter Filter::anyOf(std::vector<Filter> filters) { return joined(Form::Any, std::move(filters)); }

std::vector<int> Filter::columns() const {
  std::vector<int> columns;
  addColumns(*this, columns);
  std::ranges::sort(columns);
  columns.erase(std::ranges::unique(columns).begin(), columns.end());
  return columns;
}

Filter searchFilter(const Table& table, Bytes text, std::span<const int> columns) {
  if (text.empty()) return {};
  if (text.size() > limits::kFilterBytes)
    fail(Cause::BadQuery, "The search is longer than the limit of ", ByteSize{limits::kFilterBytes}, ".");
  const Pattern pattern = Pattern::search(text);
  std::vector<Filter> tests;
  for (const int column : columns) {
    const LeafRef ref = wholeColumn(table, column);
    const std::optional<Bytes> alphabet = alphabetOf(leafOf(table, ref).type);
    if (alphabet && !pattern.fitsAlphabet(*alphabet)) continue;
    tests.push_back(
        Filter::of({.form = Test::Form::Pattern, .ref = ref, .pattern = pattern, .matchesShownText = true}));
  }
  return Filter::anyOf(std::move(tests));
}

}  // namespace floorplan
