#include "check/footer_conformance.h"

#include <set>

#include "base/text.h"
#include "check/thrift_conformance.h"
#include "format/schema_rules.h"

namespace floorplan {
namespace {

bool histogramFits(const std::optional<std::vector<int64_t>>& histogram, uint8_t maxLevel) {
  return !histogram || histogram->empty() || histogram->size() == maxLevel + 1U;
}

bool statisticsFit(const Statistics& statistics, const ValueType& type) {
  // Bounds of bytes may be shortened.
  if (type.physical == PhysicalType::ByteArray ||
      (type.physical == PhysicalType::FixedLenByteArray && !type.isNumber()))
    return true;
  const auto fits = [&](std::optional<Bytes> bound) { return !bound || bound->empty() || bound->size() == type.width; };
  return fits(statistics.min) && fits(statistics.max) && fits(statistics.minValue) && fits(statistics.maxValue);
}

bool liesInFile(const Chunk& chunk) {
  const Range data{chunk.file->extent().start, chunk.file->dataEnd()};
  const auto fits = [&](std::optional<Range> bytes) { return !bytes || data.contains(*bytes); };
  const ColumnMetaData& meta = chunk.meta;
  const auto isOffset = [&](std::optional<int64_t> offset) {
    return Range{0, data.size() + 1}.contains(offset.value_or(0));
  };
  return fits(chunk.offsetIndex) && fits(chunk.columnIndex) && fits(chunk.bloomFilter) &&
         isOffset(meta.dataPageOffset) && isOffset(meta.dictionaryPageOffset) && isOffset(meta.bloomFilterOffset);
}

bool listsCountedEncodings(const ColumnMetaData& meta) {
  return !meta.encodingStats || std::ranges::all_of(*meta.encodingStats, [&](const PageEncodingStats& pages) {
    return pages.pageType == PageType::DictionaryPage || std::ranges::contains(meta.encodings, pages.encoding);
  });
}

/// As the end of a sentence about the chunk.
const char* faultOf(const Chunk& chunk) {
  const Leaf& leaf = chunk.leaf();
  const ColumnMetaData& meta = chunk.meta;
  if (meta.type != leaf.type.physical) return "has another physical type than the schema gives";
  if (meta.pathInSchema && !std::ranges::equal(*meta.pathInSchema, leaf.names))
    return "has another path than the schema gives";
  if (meta.statistics && !statisticsFit(*meta.statistics, leaf.type))
    return "has bounds that are not the size of a value";
  if (!listsCountedEncodings(meta)) return "counts pages in an encoding that it does not list";
  if (!liesInFile(chunk)) return "has an offset outside the file";
  const SizeStatistics sizes = meta.sizeStatistics.value_or(SizeStatistics{});
  if (!histogramFits(sizes.repetitionLevelHistogram, leaf.maxRepetition) ||
      !histogramFits(sizes.definitionLevelHistogram, leaf.maxDefinition))
    return "has a histogram of levels that it does not have";
  if (sizes.unencodedByteArrayDataBytes && leaf.type.physical != PhysicalType::ByteArray)
    return "counts the bytes of byte arrays that it does not have";
  return nullptr;
}

void addSchemaFaults(const Schema& schema, std::vector<std::string>& faults) {
  for (const Column& column : schema.columns) {
    for (std::span rest(column.elements); !rest.empty(); rest = rest.subspan(1)) {
      if (const auto fault = faultOfFirst(rest))
        faults.push_back(message("the field ", binaryText(rest[0].name), " ", *fault));
    }
  }
}

void addFileFaults(const File& file, std::vector<std::string>& faults) {
  const Footer& footer = file.footer();
  if (footer.stored.size() < file.footerBytes().size())
    faults.push_back(message("it ends ", Counted{file.footerBytes().size() - footer.stored.size(), "byte"},
                             " before its length says"));
  if (footer.meta.columnOrders && std::cmp_not_equal(footer.meta.columnOrders->size(), file.schema().leafCount()))
    faults.emplace_back("it does not give one order for each column");
  if (file.schema().root.type && file.schema().leafCount() > 0)
    faults.emplace_back("its schema's root has a physical type");
}

}  // namespace

Task<Findings> checkFooterConformance(const File& file) {
  if (file.isRebuilt()) co_return Findings{};
  std::vector<std::string> faults = thriftFaultsOfFooter(file.footer().plain.view);
  addFileFaults(file, faults);
  addSchemaFaults(file.schema(), faults);
  std::set<const char*> met;
  for (int group = 0; group < file.rowGroupCount(); ++group) {
    co_await yieldToHost();
    for (int leaf = 0; std::cmp_less(leaf, file.rowGroup(group).columns.size()); ++leaf) {
      const std::optional<Chunk> chunk = file.outline(group, leaf);
      const char* fault = chunk ? faultOf(*chunk) : nullptr;
      if (fault && met.insert(fault).second)
        faults.push_back(message("column ", binaryText(chunk->leaf().path), " in row group ", group, " ", fault));
    }
  }
  Findings findings;
  for (const std::string& fault : faults) {
    findings.push_back(
        finding(Cause::MetadataMismatch, "The footer breaks the specification: ", fault, ".")
            .at(file.footerBytes())
            .as(Severity::Warning)
            .advising("Floorplan reads it, but other readers may refuse it. A repair has a footer that conforms."));
  }
  co_return findings;
}

}  // namespace floorplan
