#include "write/text_rows.h"

#include <set>

#include "base/json_writer.h"
#include "base/limits.h"
#include "base/simd.h"
#include "base/text.h"

namespace floorplan {
namespace {

constexpr Bytes kLostColumn = "_lost";
constexpr size_t kCellsBetweenYields = 16'384;

bool isPlainNumber(Bytes text) {
  const auto skipDigits = [&] {
    const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    text.remove_prefix(digits);
    return digits;
  };
  const auto skip = [&](Bytes anyOf) {
    const bool isThere = !text.empty() && anyOf.contains(text[0]);
    if (isThere) text.remove_prefix(1);
    return isThere;
  };
  skip("+-");
  const size_t whole = skipDigits();
  if (whole + (skip(".") ? skipDigits() : 0) == 0) return false;
  if (!skip("eE")) return text.empty();
  skip("+-");
  return skipDigits() > 0 && text.empty();
}

bool spreadsheetWouldRun(Bytes text) {
  return !text.empty() && Bytes("=+-@\t\r").contains(text[0]) && !isPlainNumber(text);
}

/// CSV and TSV.
class Delimited {
 public:
  Delimited(Output& out, TextOptions options, TextCounts& counts)
      : out_(out), delimiter_(options.format == TextFormat::Tsv ? '\t' : ','), guards_(!options.raw), counts_(counts) {}

  void beginRow() { rowStart_ = out_.size(); }

  void endRow(size_t columns) {
    if (columns > 0) out_.resize(out_.size() - 1);
    // Readers skip a blank line, which would lose the row of a null that stands alone.
    if (columns == 1 && out_.size() == rowStart_) out_ += R"("")";
    out_.push('\n');
  }

  /// `isText` is false for numbers and times, which need neither quotes nor a guard.
  void cell(size_t, const Cell& cell, bool isText) {
    if (isText && cell.state == Cell::State::Text)
      text(cell.text);
    else
      out_ += cell.text;
    out_.push(delimiter_);
  }

 private:
  void text(Bytes text) {
    const uint8_t delimiter = delimiter_;
    const auto needsQuotes = [=](simd::U8x16 v) { return (v == delimiter) | (v == '"') | (v == '\n') | (v == '\r'); };
    std::string guarded;
    if (guards_ && spreadsheetWouldRun(text)) {
      text = guarded = message("'", text);
      ++counts_.guarded;
    }
    if (text.empty() || simd::prefixWithout(text, needsQuotes) < text.size())
      appendQuoted(out_, text, '"');
    else
      out_ += text;
  }

  Output& out_;
  char delimiter_;
  bool guards_;
  size_t rowStart_ = 0;
  TextCounts& counts_;
};

class JsonObjects {
 public:
  JsonObjects(Output& out, TextOptions options, std::span<const std::string> names)
      : out_(out), isArray_(options.format == TextFormat::Json) {
    // Readers keep only the last of two equal keys, so a repeated name gets a number.
    const std::set<std::string> given(names.begin(), names.end());
    std::set<std::string> used;
    for (const std::string& name : names) {
      std::string unique = name;
      for (int n = 1; used.contains(unique) || (n > 1 && given.contains(unique)); ++n)
        unique = name + "_" + std::to_string(n);
      keys_.push_back(message(keys_.empty() ? "" : ",", toJson(unique).view(), ":"));
      used.insert(std::move(unique));
    }
  }

  void beginRow() { out_ += isArray_ && !out_.empty() ? ",\n{" : "{"; }
  void endRow(size_t) { out_ += isArray_ ? "}" : "}\n"; }

  void cell(size_t column, const Cell& cell, bool) {
    out_ += keys_[column];
    if (cell.state != Cell::State::Text)
      out_ += "null";
    else if (cell.isBare)
      out_ += cell.text;
    else
      appendJsonString(out_, cell.text);
  }

 private:
  Output& out_;
  bool isArray_;
  std::vector<std::string> keys_;
};

std::vector<std::string> namesIn(std::span<const SharedColumn> columns, TextOptions options) {
  std::vector<std::string> names;
  for (const SharedColumn& column : columns) {
    Output name;
    appendUtf8(name, column->name());
    names.emplace_back(name.view());
  }
  if (options.partial) names.emplace_back(kLostColumn);
  return names;
}

std::vector<CellText> cellTexts(std::span<const SharedColumn> columns, const Batch& batch, CellOptions options) {
  std::vector<CellText> texts;
  texts.reserve(columns.size());
  for (size_t c = 0; c < columns.size(); ++c)
    texts.emplace_back(FieldType::of(*columns[c]), *batch.vectors[c], options);
  return texts;
}

template <class Format>
Task<> writeRows(Format& format, Output& out, std::span<const SharedColumn> columns, const Batch& batch,
                 TextOptions options, bool salvage, TextCounts& counts) {
  std::vector<CellText> readers = cellTexts(columns, batch, {.salvage = salvage});
  Buffer<bool> isText;
  for (const SharedColumn& column : columns)
    isText.push(!column->isFlat() || column->leaves[0].type.isText() || column->leaves[0].type.comparesAsBytes());
  std::vector<Bytes> lost;
  const size_t rowsBetweenYields = (kCellsBetweenYields / (readers.size() + 1)) + 1;
  for (size_t row = 0; row < batch.size; ++row) {
    if (row % rowsBetweenYields == 0) co_await yieldToHost();
    const std::pair before(out.size(), counts.guarded);
    format.beginRow();
    for (size_t c = 0; c < readers.size(); ++c) {
      const Cell cell = readers[c].at(row);
      if (cell.loss) lost.emplace_back(columns[c]->name());
      format.cell(c, cell, isText[c]);
    }
    if (options.partial)
      format.cell(readers.size(), lost.empty() ? Cell() : Cell{Cell::State::Text, toJson(lost).view(), true}, true);
    format.endRow(readers.size() + (options.partial ? 1 : 0));
    if (lost.empty() || options.partial) {
      ++counts.rows;
    } else {
      out.resize(before.first);
      counts.guarded = before.second;
    }
    lost.clear();
  }
}

void writeCell(JsonWriter& json, const Cell& cell, int64_t written) {
  if (written + std::ssize(cell.text) > limits::kCellsBytes) {
    fail(finding(Cause::TooLarge, "These cells come to more text than the limit of ", ByteSize{limits::kCellsBytes},
                 " for one piece.")
             .advising("Ask for a preview, or export the rows."));
  }
  if (cell.state == Cell::State::Null) return json.raw("null");
  if (!cell.loss && !cell.isCut) return json.value(cell.text);
  json.beginObject();
  cell.loss ? json.field("lost", cell.loss->cause) : json.field("preview", cell.text);
  json.endObject();
}

}  // namespace

Names namesOf(TextFormat) {
  static constexpr std::string_view kNames[] = {"csv", "tsv", "json", "jsonl"};
  return kNames;
}

Task<> writeCells(Output& out, std::span<const SharedColumn> columns, std::span<const Batch> batches,
                  CellOptions options) {
  JsonWriter json(out);
  json.beginArray();
  for (const Batch& batch : batches) {
    std::vector<CellText> texts = cellTexts(columns, batch, options);
    for (size_t row = 0; row < batch.size; ++row) {
      if (row % 256 == 255) co_await yieldToHost();
      json.beginArray();
      for (CellText& text : texts) writeCell(json, text.at(row), std::ssize(out));
      json.endArray();
    }
  }
  json.endArray();
}

TextCounts writeTextHeader(Output& out, std::span<const SharedColumn> columns, TextOptions options) {
  TextCounts counts;
  if (options.format >= TextFormat::Json) return counts;
  Delimited format(out, options, counts);
  const std::vector<std::string> names = namesIn(columns, options);
  for (const std::string& name : names) format.cell(0, {Cell::State::Text, name}, true);
  format.endRow(names.size());
  return counts;
}

Task<TextCounts> writeTextRows(Output& out, std::span<const SharedColumn> columns, std::span<const Batch> batches,
                               TextOptions options, bool salvage) {
  TextCounts counts;
  if (options.format >= TextFormat::Json) {
    JsonObjects format(out, options, namesIn(columns, options));
    for (const Batch& batch : batches) co_await writeRows(format, out, columns, batch, options, salvage, counts);
  } else {
    Delimited format(out, options, counts);
    for (const Batch& batch : batches) co_await writeRows(format, out, columns, batch, options, salvage, counts);
  }
  co_return counts;
}

}  // namespace floorplan
