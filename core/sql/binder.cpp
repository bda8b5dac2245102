#include "sql/binder.h"

#include "base/text.h"
#include "sql/arithmetic.h"
#include "sql/cast.h"
#include "sql/comparison.h"
#include "sql/functions.h"
#include "sql/json_path.h"
#include "sql/nested.h"
#include "sql/number_parse.h"
#include "sql/time_arithmetic.h"

namespace floorplan::sql {
namespace {

using Form = Expression::Form;

Type typeOfCast(const Syntax& cast) {
  const std::optional<Type> type = typeNamed(cast.qualifier);
  if (!type) refuse(cast.place, "A cast to " + cast.qualifier);
  if (type->id != Type::Id::Decimal || cast.operands.size() == 1) return *type;
  const auto sizeAt = [&](size_t at, int least, int most) {
    const std::optional<sql::Number> size =
        cast.operands[at].form == Syntax::Form::Number ? Number::parse(cast.operands[at].text) : std::nullopt;
    const Int128 value = size ? size->scaled(0).value_or(-1) : -1;
    if (value < least || value > most)
      failAt(cast.operands[at].place, message("Expected a number from ", least, " to ", most, "."));
    return static_cast<int>(value);
  };
  const int precision = sizeAt(1, 1, kWideDigits);
  return Type::decimal(precision, cast.operands.size() > 2 ? sizeAt(2, 0, precision) : 0);
}

ExpressionPtr bindSpecialNumber(const Syntax& name) {
  Expression constant = *makeConstant(kDouble, bytesOf(*parseReal(name.names[0], false)), name.place);
  constant.source =
      std::make_shared<const Syntax>(Syntax{.form = Syntax::Form::String, .text = name.names[0], .place = name.place});
  return finish(std::move(constant));
}

ExpressionPtr bindConcatenation(const Expressions& operands, Place place) {
  for (const ExpressionPtr& operand : operands) {
    if (operand->type.has(Shape::List)) refuse(place, "Joining lists");
  }
  return makeCall("||", kText, place, {cast(operands[0], kText), cast(operands[1], kText)},
                  rowwise([](Output& out, Bytes a, Bytes b) {
                    out += a;
                    out += b;
                  }));
}

bool uses(const Expression& whole, const Expression& column) {
  const bool isField =
      whole.form == Form::Input && column.form == Form::Input && whole.input.column == column.input.column;
  return isField || isSame(whole, column) ||
         std::ranges::any_of(whole.operands, [&](const ExpressionPtr& part) { return uses(*part, column); });
}

}  // namespace

ExpressionPtr Scope::column(size_t position, Place place) const {
  const std::string& name = names_.name(position);
  if (table_)
    return makeInput({position}, Type::of(FieldType::of(table_->column(static_cast<int>(position)))), place, name);
  const ExpressionPtr& column = columns_[position];
  if (column->form == Form::Input) return makeInput(column->input, column->type, place, name);
  // A subquery's literal has a type of its own by now.
  return finish({.form = column->isConstant() ? Form::Constant : Form::Relabel,
                 .type = column->type,
                 .place = place,
                 .operands = column->isConstant() ? Expressions() : Expressions{column},
                 .value = column->value});
}

void requirePlain(const Expression& expression, Bytes clause) {
  if (const Expression* aggregate = findPart(expression, Form::Aggregate))
    failAt(aggregate->place,
           message("An aggregate cannot stand in ", clause, ".", clause == "WHERE" ? " Test groups with HAVING." : ""));
  if (const Expression* unnest = findPart(expression, Form::Unnest))
    failAt(unnest->place, message("unnest cannot stand in ", clause,
                                  ". Put it in a subquery: FROM (SELECT unnest(…) AS item FROM data)."));
}

bool namesSpecialNumber(const Syntax& name) {
  const std::string word = name.isSimpleName() && !name.isQuoted ? folded(name.names[0]) : "";
  return word == "nan" || word == "inf" || word == "infinity";
}

ExpressionPtr Binder::bind(const Syntax& syntax) {
  const std::span operands = syntax.operands;
  switch (syntax.form) {
    case Syntax::Form::Name: return bindName(syntax);
    case Syntax::Form::Operator: return bindOperator(syntax);
    case Syntax::Form::IsNull:
    case Syntax::Form::IsDistinct:
    case Syntax::Form::In:
    case Syntax::Form::Between:
    case Syntax::Form::Like: return syntax.isNegated ? bindNot(bindTest(syntax), syntax.place) : bindTest(syntax);
    case Syntax::Form::Case: return bindCase(syntax);
    case Syntax::Form::Cast:
      return cast(bind(operands[0]), typeOfCast(syntax), syntax.place, syntax.text == "try_cast");
    case Syntax::Form::Call: return isAggregate(syntax.text) ? bindAggregate(syntax) : bindCall(syntax);
    case Syntax::Form::Field: return bindField(bind(operands[0]), syntax.text, syntax.place);
    case Syntax::Form::Index: {
      const Expressions parts = bindAll(operands);
      return bindIndex(parts[0], parts[1], syntax.place);
    }
    case Syntax::Form::Interval: return bindInterval(bind(operands[0]), syntax.qualifier, syntax.place);
    case Syntax::Form::Star: failAt(syntax.place, "ALL stands alone in its clause.");
    default: return bindLiteral(syntax);
  }
}

ExpressionPtr Binder::bindPlain(const Syntax& syntax, Bytes clause) {
  ExpressionPtr bound = bind(syntax);
  requirePlain(*bound, clause);
  return bound;
}

Expressions Binder::bindAll(std::span<const Syntax> list) {
  Expressions bound;
  for (const Syntax& syntax : list) bound.push_back(bind(syntax));
  return bound;
}

void Binder::addAlias(const std::string& alias, ExpressionPtr value) { aliases_[folded(alias)] = std::move(value); }

ExpressionPtr Binder::findAlias(const std::string& name) const {
  const auto found = aliases_.find(folded(name));
  return found == aliases_.end() ? nullptr : found->second;
}

bool Binder::isHiddenByGrouping(const Expression& column) const {
  return keys_ && !isInAggregate_ &&
         std::ranges::none_of(*keys_, [&](const ExpressionPtr& key) { return uses(*key, column); });
}

ExpressionPtr Binder::bindName(const Syntax& name) {
  std::span<const std::string> names = name.names;
  const bool isQualified =
      names.size() > 1 && folded(names[0]) == tableName_ && scope_.names().find(names.subspan(1), "");
  if (isQualified) names = names.subspan(1);
  const auto found = scope_.names().find(names, name.text);
  ExpressionPtr value = found ? scope_.column(found->column, name.place) : nullptr;
  std::span<const std::string> fields = found ? found->fields : names.subspan(1);
  if (const ExpressionPtr alias = isQualified ? nullptr : findAlias(names[0]);
      alias && (!value || isHiddenByGrouping(*value))) {
    value = alias;
    fields = names.subspan(1);
  }
  if (!value && namesSpecialNumber(name)) return bindSpecialNumber(name);
  if (!value) failAt(name.place, found.error());
  for (const std::string& field : fields) value = bindField(value, field, name.place);
  return value;
}

ExpressionPtr Binder::bindOperator(const Syntax& syntax) {
  const std::string& symbol = syntax.text;
  const Place place = syntax.place;
  Expressions operands = bindAll(syntax.operands);
  if (symbol == "and" || symbol == "or")
    return bindLogic(symbol == "or" ? Form::Or : Form::And, std::move(operands), place);
  if (symbol == "not") return bindNot(operands[0], place);
  if (operands.size() == 1) return symbol == "-" ? bindNegation(operands[0], place) : operands[0];
  if (syntax.isComparison()) return bindComparison(symbol, operands[0], operands[1], place);
  if (symbol == "||") return bindConcatenation(operands, place);
  if (symbol == "->>") return bindJsonText(operands[0], operands[1], place);
  if (symbol == "^") return bindFunction("pow", std::move(operands), place);
  return bindArithmetic(symbol, operands[0], operands[1], place);
}

ExpressionPtr Binder::bindTest(const Syntax& syntax) {
  const Place place = syntax.place;
  const ExpressionPtr value = bind(syntax.operands[0]);
  const Expressions others = bindAll(std::span(syntax.operands).subspan(1));
  switch (syntax.form) {
    case Syntax::Form::IsNull: return bindIsNull(value, place);
    case Syntax::Form::IsDistinct: return bindIsDistinct(value, others[0], place);
    case Syntax::Form::In: return bindIn(value, others, place);
    case Syntax::Form::Like:
      return bindLike(value, others[0], others.size() > 1 ? others[1] : nullptr, syntax.text == "ilike", place);
    default:
      return bindLogic(Form::And,
                       {bindComparison(">=", value, others[0], place), bindComparison("<=", value, others[1], place)},
                       place);
  }
}

ExpressionPtr Binder::bindCase(const Syntax& choice) {
  Expressions parts = bindAll(choice.operands);
  const ExpressionPtr subject = choice.hasSubject ? parts[0] : nullptr;
  if (subject) parts.erase(parts.begin());
  const auto resultAt = [&](size_t branch) -> ExpressionPtr& {
    return parts[std::min((2 * branch) + 1, parts.size() - 1)];
  };
  Expressions results;
  for (size_t branch = 0; 2 * branch < parts.size(); ++branch) results.push_back(resultAt(branch));
  const Type type = unify(results);
  for (size_t branch = 0; branch < results.size(); ++branch) resultAt(branch) = results[branch];
  for (size_t at = 0; at + 1 < parts.size(); at += 2)
    parts[at] = subject ? bindComparison("=", subject, parts[at], parts[at]->place) : asCondition(parts[at]);
  return finish({.form = Form::Case, .type = type, .place = choice.place, .operands = std::move(parts)});
}

ExpressionPtr Binder::bindCall(const Syntax& call) {
  const std::span arguments = std::span(call.operands).first(call.operands.size() - (call.hasFilter ? 1 : 0));
  ExpressionPtr bound = bindFunction(call.text, bindAll(arguments), call.place);
  if ((call.isDistinct || call.hasFilter) && !isAggregate(call.text))
    failAt(call.place, message("DISTINCT and FILTER are for aggregates, and ", call.text, " is none."));
  return bound;
}

ExpressionPtr Binder::bindAggregate(const Syntax& call) {
  const bool wasInAggregate = std::exchange(isInAggregate_, true);
  Expression aggregate = *bindCall(call);
  aggregate.isDistinct = call.isDistinct;
  // Telling values apart takes all of each, even to count them.
  aggregate.readsShapeOnly &= !call.isDistinct;
  aggregate.operands.push_back(call.hasFilter ? asCondition(bind(call.operands.back()))
                                              : makeConstant(kBoolean, bytesOf(true)));
  for (const ExpressionPtr& operand : aggregate.operands) requirePlain(*operand, "an aggregate");
  isInAggregate_ = wasInAggregate;
  return finish(std::move(aggregate));
}

}  // namespace floorplan::sql
