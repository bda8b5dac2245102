#include "format/footer_writer.h"

#include <deque>

#include "thrift/writer.h"

namespace floorplan {

Output writeFooter(const FooterPlan& plan) {
  std::deque<Output> parts;
  const auto raw = [&]<class T>(const T& record) {
    return thrift::Raw<T>{parts.emplace_back(thrift::serialize(record)).view()};
  };
  FileMetaData meta{
      .version = 1, .keyValueMetadata = plan.keyValue, .createdBy = plan.writer, .columnOrders = plan.columnOrders};
  for (const SchemaElement& element : plan.schema) meta.schema.push_back(raw(element));
  for (const PlannedGroup& planned : plan.groups) {
    RowGroup group{
        .totalByteSize = 0, .numRows = planned.rows, .sortingColumns = planned.sorting, .totalCompressedSize = 0};
    for (const ColumnChunk& chunk : planned.chunks) {
      group.columns.push_back(raw(chunk));
      *group.totalByteSize += chunk.metaData->totalUncompressedSize;
      *group.totalCompressedSize += chunk.metaData->totalCompressedSize;
      if (!group.fileOffset)
        group.fileOffset = chunk.metaData->dictionaryPageOffset.value_or(chunk.metaData->dataPageOffset);
    }
    meta.numRows += planned.rows;
    meta.rowGroups.push_back(std::move(group));
  }
  return thrift::serialize(meta);
}

}  // namespace floorplan
