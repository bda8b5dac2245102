#include "sql/plan.h"

#include "sql/inputs.h"
#include "sql/select_binder.h"
#include "sql/storage.h"
#include "syntax/query_parser.h"

namespace floorplan::sql {
namespace {

using Form = Expression::Form;

/// The position of an expression in a list, to which it is added if it is new.
size_t positionIn(Expressions& list, const ExpressionPtr& expression) {
  const auto found =
      std::ranges::find_if(list, [&](const ExpressionPtr& known) { return isSame(*known, *expression); });
  if (found != list.end()) return found - list.begin();
  list.push_back(expression);
  return list.size() - 1;
}

/// The column of a grouping's result that holds a key, or a field of that key. Null if it is neither.
ExpressionPtr asKey(const Expression& part, const Expressions& keys) {
  for (size_t k = 0; k < keys.size(); ++k) {
    if (isSame(part, *keys[k])) return makeInput({k}, part.type, part.place, part.name);
    if (part.form != Form::Input || keys[k]->form != Form::Input) continue;
    const Input& key = keys[k]->input;
    const auto [inKey, below] = std::ranges::mismatch(key.path, part.input.path);
    if (key.column == part.input.column && inKey == key.path.end())
      return makeInput({k, {below, part.input.path.end()}}, part.type, part.place, part.name);
  }
  return nullptr;
}

/// Turns SELECTs into stages. A SELECT that needs no sink adds only steps, and the next one binds its names straight to
/// that one's expressions, so a column that is never used is never read.
class Planner {
 public:
  explicit Planner(const Table& table) : inputCount_(table.columnCount()) {}

  void add(BoundSelect& select, bool isDistinct) {
    if (select.where) stage_.steps.push_back({select.where});
    if (select.keys) group(select, *select.keys, "must be in GROUP BY, or inside an aggregate such as min");
    if (select.having) {
      requirePlain(*select.having, "HAVING");
      stage_.steps.push_back({std::exchange(select.having, nullptr)});
    }
    unnest(select);
    if (isDistinct) group(select, select.outputs, "must be among the columns of a SELECT DISTINCT to order it");
    if (!select.order.empty() || select.kept != Range{0, Stage::kAllRows}) orderAndLimit(select);
  }

  Plan finish(const BoundSelect& select) {
    Plan plan;
    for (size_t i = 0; i < select.outputs.size(); ++i) {
      stage_.outputs.push_back(stored(select.outputs[i]));
      plan.columns.push_back(resultColumn(select.outputs[i]->type, select.names[i]));
    }
    endStage(Sink::Result, 0);
    for (size_t i = stages_.size() - 1; i > 0; --i) dropUnusedOutputs(stages_[i - 1], stages_[i]);
    plan.stages = std::move(stages_);
    return plan;
  }

 private:
  static void rewrite(BoundSelect& select, const std::function<ExpressionPtr(const ExpressionPtr&)>& replacement) {
    for (ExpressionPtr& output : select.outputs) output = replaceParts(output, replacement);
    if (select.having) select.having = replaceParts(select.having, replacement);
    for (OrderKey& key : select.order) key.value = replaceParts(key.value, replacement);
  }

  static void dropUnusedOutputs(Stage& stage, const Stage& next) {
    Inputs used;
    for (const ExpressionPtr& expression : next.expressions()) used.add(*expression);
    for (size_t column = 0; column < stage.outputs.size(); ++column) {
      if (!used.readsColumn(column)) stage.outputs[column] = makeConstant({}, std::nullopt);
    }
  }

  void endStage(Sink sink, size_t outputCount) {
    stage_.sink = sink;
    stages_.push_back(std::exchange(stage_, {}));
    inputCount_ = outputCount;
  }

  void group(BoundSelect& select, const Expressions& keys, Bytes rule) {
    Aggregation aggregation{keys};
    rewrite(select, [&](const ExpressionPtr& part) -> ExpressionPtr {
      if (part->isConstant()) return part;
      if (ExpressionPtr key = asKey(*part, aggregation.keys)) return key;
      if (part->form == Form::Aggregate)
        return makeInput({aggregation.keys.size() + positionIn(aggregation.aggregates, part)}, part->type, part->place);
      if (part->form == Form::Input)
        failAt(part->place, message(part->name.empty() ? "This" : part->name, " ", rule, "."));
      return nullptr;
    });
    if (aggregation.hasDistinct()) {
      stage_.aggregation = aggregation;
      endStage(Sink::Distinct, 0);
    }
    stage_.aggregation = aggregation;
    endStage(Sink::Groups, aggregation.keys.size() + aggregation.aggregates.size());
  }

  void unnest(BoundSelect& select) {
    Expressions lists;
    rewrite(select, [&](const ExpressionPtr& part) -> ExpressionPtr {
      if (part->form != Form::Unnest) return nullptr;
      if (positionIn(lists, part->operands[0]) > 0 || findPart(*part->operands[0], Form::Unnest))
        refuse(part->place, "A second unnest in one SELECT");
      return makeInput({inputCount_}, part->type, part->place);
    });
    if (!lists.empty()) stage_.steps.push_back({lists[0], inputCount_++});
  }

  void orderAndLimit(BoundSelect& select) {
    stage_.outputs = select.outputs;
    stage_.order = select.order;
    stage_.kept = select.kept;
    endStage(select.order.empty() ? Sink::Rows : Sink::Order, select.outputs.size());
    for (size_t column = 0; ExpressionPtr& output : select.outputs)
      output = makeInput({column++}, output->type, output->place);
  }

  std::vector<Stage> stages_;
  Stage stage_;
  size_t inputCount_;
};

}  // namespace

Names namesOf(Sink) {
  static constexpr std::string_view kNames[] = {"rows", "distinct", "groups", "order", "result"};
  return kNames;
}

Expressions Stage::expressions() const {
  Expressions all = outputs;
  for (const Step& step : steps) all.push_back(step.expression);
  for (const OrderKey& key : order) all.push_back(key.value);
  all.insert(all.end(), aggregation.keys.begin(), aggregation.keys.end());
  all.insert(all.end(), aggregation.aggregates.begin(), aggregation.aggregates.end());
  return all;
}

Plan planQuery(const Table& table, Bytes text) {
  Planner planner(table);
  std::optional<BoundSelect> last;
  for (const Select& select : parseQuery(text)) {
    last = bindSelect(select, last ? Scope(last->names, last->outputs) : Scope(table));
    planner.add(*last, select.isDistinct);
  }
  return planner.finish(*last);
}

}  // namespace floorplan::sql
