#include "arrow/schema.h"
#include "format/writer_metadata.h"
#include "fuzz/targets/targets.h"
#include "support/fixtures.h"
#include "table/spark_log.h"

namespace floorplan::test {
namespace {

/// The input is an IPC message, as it is in `ARROW:schema` once the base64 is undone.
void fuzzArrowSchema(Bytes input) {
  const std::optional<arrow::Schema> schema = arrow::readSchema(input);
  if (!schema) return;
  const std::optional<arrow::Schema> again = arrow::readSchema(arrow::writeSchema(*schema).view());
  promise(again && again->fields.size() == schema->fields.size(), "a schema that is written reads back");
  for (size_t i = 0; i < schema->fields.size(); ++i)
    promise(arrow::typeText(again->fields[i]) == arrow::typeText(schema->fields[i]), "a type reads back the same");
}

Strings arrowSchemaSeeds() {
  Strings seeds;
  for (const std::string& name : plainFixtures()) {
    const Session session(fixture(name));
    arrow::Schema schema;
    for (const Column& column : session.table().parts()[0].file->schema().columns)
      schema.fields.push_back(arrowFieldOf(column, column.root));
    seeds.emplace_back(arrow::writeSchema(schema).view());
  }
  return seeds;
}

/// The input is one batch of a Spark stream's log.
void fuzzSparkLog(Bytes input) {
  CommittedFiles files;
  const Result<void> added = attempt([&] { files.addBatch("_spark_metadata/0", input); });
  promise(added || added.error().cause == Cause::LogDamaged, "a batch is taken, or is called damaged");
  const size_t before = files.unclaimed().size();
  const size_t claimed = files.claim("part-1.parquet") ? 1 : 0;
  promise(files.unclaimed().size() == before - claimed, "a file is claimed once");
}

Strings sparkLogSeeds() {
  return {R"(v1
{"path":"file:///t/part-1.parquet","size":9,"action":"add"}
{"path":"s3://b/k=a%20b/part-2.parquet","action":"add"}
{"path":"s3://b/k=a%20b/part-2.parquet","action":"delete"})"};
}

}  // namespace

FuzzTarget arrowSchemaTarget() { return {"arrow", fuzzArrowSchema, arrowSchemaSeeds}; }
FuzzTarget sparkLogTarget() { return {"spark-log", fuzzSparkLog, sparkLogSeeds}; }

}  // namespace floorplan::test
