#include "api/operation.h"
#include "compare/changes.h"
#include "compare/identical_groups.h"
#include "compare/key_candidates.h"
#include "compare/plan.h"
#include "write/parquet_file.h"
#include "write/row_groups.h"

namespace floorplan {
namespace {

using compare::ColumnFacts;
using compare::ComparedColumn;
using compare::ComparedColumns;

Task<> loadAllFiles(Call& call) { co_await call.loadRows(Range{0, call.table().rowCount()}); }

/// Attaches the table's schema.
Task<std::vector<ColumnFacts>> describeColumns(Call& call, const NoArguments&) {
  co_await loadAllFiles(call);
  const Table& table = call.table();
  std::vector<ColumnFacts> facts;
  std::vector<FieldName> names;
  for (int column = 0; column < table.columnCount(); ++column) {
    facts.push_back(compare::describeColumn(table, column));
    names.push_back({column});
    co_await yieldToHost();
  }
  call.attach(compare::writeSchema(table, Projection(table, names)));
  co_return facts;
}

struct BothFacts {
  std::vector<ColumnFacts> before;
  std::vector<ColumnFacts> after;

  void fields(this auto& self, auto&& f) {
    f(1, "before", self.before);
    f(2, "after", self.after);
  }
};

std::vector<compare::ColumnDifference> compareColumns(Call&, const BothFacts& facts) {
  return compare::compareColumns(facts.before, facts.after);
}

/// The call is on the first table, and its first blob is the second's schema.
compare::Plan planOf(const Call& call, const compare::PlanRequest& request) {
  call.columns(request.before);
  return compare::planComparison(call.table(), compare::readSchema(call.blobs()[0].view()), request);
}

/// Attaches the schema of the changes, which is the first blob of the steps that follow.
compare::Plan planCompare(Call& call, const compare::PlanRequest& request) {
  compare::Plan plan = planOf(call, request);
  call.attach(compare::writeSchema(call.table(), plan.changes));
  return plan;
}

/// The other blobs are the metadata of the changes' row groups. Attaches the end of their file.
void endCompare(Call& call, const compare::PlanRequest& request) {
  call.attach(
      writeFileEnd(call.table(), planOf(call, request).changes, call.blobs().subspan(1), std::nullopt, std::nullopt));
}

struct FingerprintArguments {
  std::vector<ComparedColumn> columns;
  /// The rows of each group.
  std::vector<Range> groups;
  bool readsPages = false;

  void fields(this auto& self, auto&& f) {
    f(1, "columns", self.columns);
    f(2, "groups", self.groups);
    f(3, "readsPages", self.readsPages);
  }
};

Task<std::vector<std::string>> fingerprintGroups(Call& call, const FingerprintArguments& arguments) {
  const auto schema = compare::readSchema(call.blobs()[0].view());
  const ComparedColumns columns(call.table(), *schema, arguments.columns);
  co_await call.table().loadFiles(arguments.groups);
  std::vector<std::string> fingerprints;
  for (const Range rows : arguments.groups) {
    for (const Group& group : call.table().groupsOf(call.rowRange(rows)))
      fingerprints.push_back(co_await compare::fingerprintGroup(columns, group, arguments.readsPages));
    co_await yieldToHost();
  }
  co_return fingerprints;
}

/// What a step dealt is attached, and `ends` says how it divides.
struct StepReply {
  std::vector<int64_t> ends;
  std::optional<int64_t> repeated;
  /// A column that must be compared as text.
  std::optional<int32_t> inexact;

  void fields(this auto& self, auto&& f) {
    f(1, "ends", self.ends);
    f(2, "repeated", self.repeated);
    f(3, "inexact", self.inexact);
  }
};

StepReply replyWith(Call& call, compare::Step step) {
  call.attach(std::move(step.dealt.bytes));
  return {std::move(step.dealt.ends), step.repeated};
}

struct HashArguments {
  std::vector<ComparedColumn> columns;
  compare::PieceToHash piece;

  void fields(this auto& self, auto&& f) {
    f(1, "columns", self.columns);
    self.piece.fields(f);
  }
};

Task<StepReply> hashPiece(Call& call, const HashArguments& arguments) {
  const auto schema = compare::readSchema(call.blobs()[0].view());
  const ComparedColumns columns(call.table(), *schema, arguments.columns);
  try {
    co_return replyWith(call, co_await compare::hashPiece(columns, arguments.piece));
  } catch (const compare::Inexact& inexact) {
    co_return StepReply{.inexact = inexact.common};
  }
}

struct MatchArguments {
  compare::Pieces pieces;
  bool hasKey = false;

  void fields(this auto& self, auto&& f) {
    f(1, "pieces", self.pieces);
    f(2, "hasKey", self.hasKey);
  }
};

StepReply matchPartition(Call& call, const MatchArguments& arguments) {
  return replyWith(call, compare::matchPartition(call.blobs(), arguments.hasKey, arguments.pieces));
}

struct FetchArguments {
  std::vector<ComparedColumn> columns;
  compare::Pieces pieces;
  Range rows;

  void fields(this auto& self, auto&& f) {
    f(1, "columns", self.columns);
    f(2, "pieces", self.pieces);
    f(3, "rows", self.rows);
  }
};

Task<StepReply> fetchMarked(Call& call, const FetchArguments& arguments) {
  const auto schema = compare::readSchema(call.blobs()[0].view());
  const ComparedColumns columns(call.table(), *schema, arguments.columns);
  co_return replyWith(call, {co_await compare::fetchMarked(columns, call.blobs().subspan(1), arguments.pieces)});
}

struct Tolerance {
  double tolerance = 0;

  void fields(this auto& self, auto&& f) { f(1, "tolerance", self.tolerance); }
};

/// Attaches a row group of the changes, and its metadata.
Task<compare::ChangeCounts> listChanges(Call& call, const Tolerance& arguments) {
  const auto schema = compare::readSchema(call.blobs()[0].view());
  compare::ListedChanges listed = compare::listChanges(*schema, call.blobs().subspan(1), arguments.tolerance);
  std::vector<SharedColumn> columns;
  for (const Column& column : schema->columns) columns.emplace_back(schema, &column);
  WrittenGroups written = co_await writeRowGroups(columns, {&listed.rows, 1}, Labels(), {});
  call.attach(std::move(written.bytes));
  call.attach(std::move(written.metadata));
  co_return std::move(listed.counts);
}

struct RowsOfChanges {
  std::vector<int64_t> numbers;
  double tolerance = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "numbers", self.numbers);
    f(2, "tolerance", self.tolerance);
  }
};

/// The call is on a table of changes.
Task<std::vector<compare::RowChange>> describeChanges(Call& call, const RowsOfChanges& arguments) {
  co_return co_await compare::describeChanges(call.table(), arguments.numbers, arguments.tolerance);
}

struct SomeColumns {
  std::vector<int> columns;

  void fields(this auto& self, auto&& f) { f(1, "columns", self.columns); }
};

Task<std::vector<int32_t>> keyCandidates(Call& call, const SomeColumns& arguments) {
  co_return co_await compare::keyCandidates(call.table(), call.columns(arguments.columns));
}

}  // namespace

Operations compareOperations() {
  // clang-format off
  static constexpr Operation kOperations[] = {
      operation<describeColumns>("describeColumns"),
      operation<compareColumns>("compareColumns"),
      operation<planCompare>("planCompare"),
      operation<fingerprintGroups>("fingerprintGroups"),
      operation<hashPiece>("hashPiece"),
      operation<matchPartition>("matchPartition"),
      operation<fetchMarked>("fetchMarked"),
      operation<listChanges>("listChanges"),
      operation<endCompare>("endCompare"),
      operation<describeChanges>("describeChanges"),
      operation<keyCandidates>("keyCandidates"),
  };
  // clang-format on
  return kOperations;
}

}  // namespace floorplan
