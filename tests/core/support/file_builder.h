#pragma once

#include <functional>

#include "format/footer_writer.h"
#include "format/page_metadata.h"
#include "format/schema.h"
#include "support/encoders.h"

/// Files that no writer at hand makes, put together page by page.
namespace floorplan::test {

/// A field and all below it, depth first.
using Node = std::vector<SchemaElement>;
Node leafNode(Repetition repetition, std::string name, SchemaElement type = element::physical(PhysicalType::Int32));
Node groupNode(Repetition repetition, std::string name, const std::vector<Node>& children,
               std::optional<ConvertedType> annotation = {});

struct Entry {
  uint8_t repetition = 0;
  uint8_t definition = 0;
  /// Without its length.
  std::optional<std::string> value;
};
using Entries = std::vector<Entry>;
inline std::string int32(int32_t value) { return littleEndian(value); }
/// The entries of a required INT32 column.
Entries counting(int from, int to);

struct PageStyle {
  bool isV2 = false;
  /// Snappy, or none.
  Codec codec = Codec::Uncompressed;
  Encoding levels = Encoding::Rle;
};

struct RawPage {
  PageHeader header;
  std::string body;
  int64_t rows = 0;
};
/// PLAIN, with a checksum.
RawPage dataPage(const Leaf& leaf, const Entries& entries, PageStyle style = {});

struct RawChunk {
  std::vector<RawPage> pages;
  Codec codec = Codec::Uncompressed;
  /// A last change to what the footer says of it.
  std::function<void(ColumnChunk&)> edit;
};

class FileBuilder {
 public:
  explicit FileBuilder(const std::vector<Node>& columns);

  const Leaf& leaf(int index = 0) const { return schema_.leaf(index); }
  /// Its rows are those of its first chunk's pages.
  FileBuilder& addGroup(const std::vector<RawChunk>& chunks);
  /// A row group of one page for each leaf.
  FileBuilder& addEntries(const std::vector<Entries>& leaves);
  FileBuilder& addOffsetIndexes();
  FooterPlan& footer() { return plan_; }
  /// The magic and the pages so far.
  const std::string& data() const { return bytes_; }
  std::string finish() const;

 private:
  ColumnChunk addChunk(const Leaf& leaf, const RawChunk& chunk);

  FooterPlan plan_;
  Schema schema_;
  std::string bytes_;
  std::vector<OffsetIndex> indexes_;
};

/// The footer, its length and the magic.
std::string fileEnd(Bytes footer);

}  // namespace floorplan::test
