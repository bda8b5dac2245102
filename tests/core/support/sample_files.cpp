#include "support/samples.h"

namespace floorplan::test {
namespace {

constexpr int kRowsInSampleGroup = 12;

/// One cell: its entries, and its text.
using SampleCell = std::pair<Entries, std::string>;

SampleCell idCell(int row) { return {counting(1000 + row, 1001 + row), std::to_string(1000 + row)}; }

SampleCell textCell(int row) {
  const std::string text = "row " + std::to_string(row);
  return row % 5 == 3 ? SampleCell{{{0, 0}}, kNull} : SampleCell{{{0, 1, text}}, text};
}

SampleCell listCell(int row) {
  if (row % 7 == 2) return {{{0, 0}}, kNull};
  if (row % 7 == 5) return {{{0, 1}}, "[]"};
  SampleCell cell{{}, "["};
  for (int i = 0; i <= row % 3; ++i) {
    cell.first.push_back({i > 0, 2, int32((row * 10) + i)});
    cell.second += std::to_string((row * 10) + i) + (i < row % 3 ? "," : "]");
  }
  return cell;
}

RawChunk sampleChunk(const Leaf& leaf, PageStyle style, int firstRow, int pageRows, SampleCell (*cellOf)(int)) {
  RawChunk chunk{.codec = style.codec};
  for (int start = firstRow; start < firstRow + kRowsInSampleGroup; start += pageRows) {
    Entries entries;
    for (int row = start; row < start + pageRows; ++row)
      std::ranges::copy(cellOf(row).first, std::back_inserter(entries));
    chunk.pages.push_back(dataPage(leaf, entries, style));
  }
  return chunk;
}

Node listNode(std::string name, const Node& element) {
  return groupNode(Repetition::Optional, std::move(name), {groupNode(Repetition::Repeated, "list", {element})},
                   ConvertedType::List);
}

}  // namespace

SampleFile sampleFile(SampleLayout layout) {
  using enum Repetition;
  const auto secondCell = layout.isNested ? listCell : textCell;
  FileBuilder file({leafNode(Required, "id"), layout.isNested ? listNode("list", leafNode(Required, "element"))
                                                              : leafNode(Optional, "text", element::string())});
  const int rows = layout.rowGroups * kRowsInSampleGroup;
  for (int firstRow = 0; firstRow < rows; firstRow += kRowsInSampleGroup) {
    file.addGroup({sampleChunk(file.leaf(0), layout.style, firstRow, 4, idCell),
                   sampleChunk(file.leaf(1), layout.style, firstRow, 3, secondCell)});
  }
  SampleFile sample{.dataEnd = file.data().size()};
  if (layout.hasIndex) file.addOffsetIndexes();
  sample.bytes = file.finish();
  for (int row = 0; row < rows; ++row) sample.rows.push_back({idCell(row).second, secondCell(row).second});
  return sample;
}

std::vector<SampleLayout> sampleLayouts() {
  std::vector<SampleLayout> layouts;
  for (unsigned bits = 0; bits < 8; ++bits) {
    const Codec codec = std::popcount(bits) % 2 == 0 ? Codec::Uncompressed : Codec::Snappy;
    layouts.push_back({(bits & 1) != 0, (bits & 2) != 0, {(bits & 4) != 0, codec}});
  }
  return layouts;
}

SampleFile shreddedVariantFile() {
  using enum Repetition;
  const SchemaElement binary = element::physical(PhysicalType::ByteArray);
  const Node value = leafNode(Optional, "value", binary);
  const Node item = groupNode(Required, "element", {value, leafNode(Optional, "typed_value")});
  const Node field = groupNode(Required, "a", {value, listNode("typed_value", item)});
  Node variant = groupNode(
      Optional, "v", {leafNode(Required, "metadata", binary), value, groupNode(Optional, "typed_value", {field})});
  variant[0].logicalType = LogicalType{.variant = VariantType{1}};

  const Entry names{0, 1, variantMetadata()};
  FileBuilder file({variant});
  file.addEntries({
      {names, names, names, names, {0, 0}},
      {{0, 2, fromHex("02 01 00 00 01 04")}, {0, 1}, {0, 1}, {0, 2, fromHex("0c 07")}, {0, 0}},
      {{0, 2}, {0, 3, fromHex("05 78")}, {0, 2}, {0, 1}, {0, 0}},
      {{0, 4}, {1, 5, fromHex("00")}, {0, 2}, {0, 2}, {0, 1}, {0, 0}},
      {{0, 5, int32(1)}, {1, 4}, {0, 2}, {0, 2}, {0, 1}, {0, 0}},
  });
  return {file.finish(), {{R"({"a":[1,null],"b":true})"}, {R"({"a":"x"})"}, {"{}"}, {"7"}, {kNull}}};
}

}  // namespace floorplan::test
