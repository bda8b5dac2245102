#include "sql/select_binder.h"

#include "base/text.h"
#include "sql/cast.h"
#include "sql/comparison.h"
#include "syntax/printer.h"

namespace floorplan::sql {
namespace {

using Form = Expression::Form;

bool hasAggregate(const ExpressionPtr& expression) { return expression && findPart(*expression, Form::Aggregate); }

class SelectBinder {
 public:
  SelectBinder(const Select& select, const Scope& scope)
      : select_(select), scope_(scope), binder_(scope, select.inputName) {}

  BoundSelect run() {
    for (const SelectItem& item : select_.items)
      item.value.form == Syntax::Form::Star ? addStar(item.value) : addItem(item);
    if (bound_.outputs.empty()) failAt(select_.items[0].value.place, "This selects no column.");
    if (select_.where) bound_.where = asCondition(binder_.bindPlain(*select_.where, "WHERE"));
    if (!select_.groupBy.empty() || select_.having || std::ranges::any_of(bound_.outputs, hasAggregate)) bindKeys();
    if (select_.having) bound_.having = asCondition(binder_.bind(*select_.having));
    for (const OrderItem& item : select_.orderBy) addOrder(item);
    if (!bound_.keys && std::ranges::any_of(bound_.order, hasAggregate, &OrderKey::value)) bound_.keys.emplace();
    const int64_t offset = countOf(select_.offset, 0);
    bound_.kept = {offset, std::min(offset + countOf(select_.limit, Stage::kAllRows), Stage::kAllRows)};
    return std::move(bound_);
  }

 private:
  void addStar(const Syntax& star) {
    if (!star.names.empty() && folded(star.names[0]) != select_.inputName)
      failAt(star.place, message("There is no table ", star.names[0], ". A struct's fields are selected one by one."));
    std::vector<bool> isExcluded(scope_.names().size());
    for (const Syntax& name : star.operands) {
      const auto found = scope_.names().find(name.names, name.text);
      if (!found || !found->fields.empty()) failAt(name.place, found ? "EXCLUDE takes whole columns." : found.error());
      isExcluded[found->column] = true;
    }
    for (size_t column = 0; column < isExcluded.size(); ++column) {
      if (isExcluded[column]) continue;
      bound_.names.push_back(scope_.names().name(column));
      bound_.outputs.push_back(scope_.column(column, star.place));
    }
  }

  void addItem(const SelectItem& item) {
    const ExpressionPtr value = binder_.bind(item.value);
    bound_.names.push_back(item.alias ? *item.alias : nameOf(item.value, *value));
    bound_.outputs.push_back(value);
    if (item.alias) binder_.addAlias(*item.alias, value);
  }

  /// A column or a field keeps its own spelling, however it was typed.
  std::string nameOf(const Syntax& syntax, const Expression& value) const {
    if (syntax.form != Syntax::Form::Name) return print(syntax);
    const std::span<const std::string> names = syntax.names;
    for (const auto some : {names, names.last(1)}) {
      const auto found = scope_.names().find(some, syntax.text);
      if (found && found->fields.empty() && isSame(*scope_.column(found->column, {}), value))
        return scope_.names().name(found->column);
    }
    return value.type.isStored() && folded(value.type.stored.field->name) == folded(names.back())
               ? value.type.stored.field->name
               : names.back();
  }

  /// The output that a number stands for in GROUP BY and ORDER BY, or null if it is no whole number.
  ExpressionPtr outputAt(const Syntax& syntax) {
    if (syntax.form != Syntax::Form::Number) return nullptr;
    const ExpressionPtr number = binder_.bind(syntax);
    const int64_t position = number->type == kInteger ? constantOf<int64_t>(*number) : 0;
    if (position < 1 || position > std::ssize(bound_.outputs))
      failAt(syntax.place, message("Expected a column's position, from 1 to ", bound_.outputs.size(), "."));
    return bound_.outputs[position - 1];
  }

  void bindKeys() {
    Expressions& keys = bound_.keys.emplace();
    if (select_.groupBy.size() == 1 && select_.groupBy[0].form == Syntax::Form::Star) {
      for (const ExpressionPtr& output : bound_.outputs) {
        if (!hasAggregate(output) && !output->isConstant()) keys.push_back(output);
      }
    } else {
      for (const Syntax& key : select_.groupBy) {
        const ExpressionPtr output = outputAt(key);
        keys.push_back(output ? output : binder_.bind(key));
      }
    }
    for (const ExpressionPtr& key : keys) requirePlain(*key, "GROUP BY");
    binder_.groupBy(keys);
  }

  /// Here a result's name beats a column's.
  ExpressionPtr bindOrderKey(const Syntax& syntax) {
    if (ExpressionPtr output = outputAt(syntax)) return output;
    if (ExpressionPtr alias = syntax.isSimpleName() ? binder_.findAlias(syntax.names[0]) : nullptr) return alias;
    for (size_t i = 0; syntax.isSimpleName() && i < bound_.names.size(); ++i) {
      if (bound_.names[i] == syntax.names[0]) return bound_.outputs[i];
    }
    return binder_.bind(syntax);
  }

  void addOrder(const OrderItem& item) {
    const bool isAll = item.value.form == Syntax::Form::Star && select_.orderBy.size() == 1;
    for (const ExpressionPtr& key : isAll ? bound_.outputs : Expressions{bindOrderKey(item.value)}) {
      // A sort puts nulls last, so they are brought to the front by a key of their own.
      if (item.hasNullsFirst) bound_.order.push_back({bindIsNull(key, key->place), true});
      bound_.order.push_back({key, item.isDescending});
    }
  }

  int64_t countOf(const std::optional<Syntax>& syntax, int64_t otherwise) {
    const ExpressionPtr value = syntax ? binder_.bind(*syntax) : nullptr;
    if (!value || value->isNull()) return otherwise;
    const ExpressionPtr count = value->type.isNumber() ? cast(value, kBigint) : value;
    if (!count->isConstant() || count->type != kBigint || constantOf<int64_t>(*count) < 0)
      failAt(syntax->place, "Expected a whole number, zero or more.");
    return std::min(constantOf<int64_t>(*count), Stage::kAllRows);
  }

  const Select& select_;
  const Scope& scope_;
  Binder binder_;
  BoundSelect bound_;
};

}  // namespace

BoundSelect bindSelect(const Select& select, const Scope& scope) { return SelectBinder(select, scope).run(); }

}  // namespace floorplan::sql
