#include "column/wkt.h"

#include <array>
#include <cmath>

#include "base/byte_reader.h"
#include "base/limits.h"
#include "column/number_text.h"

namespace floorplan {
namespace {

enum Geometry : uint8_t { Point = 1, LineString, Polygon, MultiPoint, MultiLineString, MultiPolygon, Collection };

class WktWriter {
 public:
  WktWriter(Output& out, Bytes wkb) : out_(out), reader_(wkb, "WKB") {}

  void write() {
    writeGeometry(true, 0);
    if (!reader_.rest().empty()) reject();
  }

 private:
  [[noreturn]] static void reject() { fail(Cause::PageDamaged, "not WKB"); }

  template <class T>
  T read() {
    const auto value = reader_.read<T>();
    return bigEndian_ ? std::byteswap(value) : value;
  }

  void writeGeometry(bool named, int depth) {
    constexpr std::array kNames{"POINT",           "LINESTRING",   "POLYGON",           "MULTIPOINT",
                                "MULTILINESTRING", "MULTIPOLYGON", "GEOMETRYCOLLECTION"};
    constexpr std::array kDimensions{" ", " Z ", " M ", " ZM "};
    const auto order = reader_.read<uint8_t>();
    bigEndian_ = order == 0;
    const auto code = read<uint32_t>();
    const uint32_t geometry = code % 1000;
    const uint32_t extra = code / 1000;
    if (order > 1 || geometry < Point || geometry > Collection || extra > 3 || depth > limits::kNestingDepth) reject();
    dimensions_ = 2 + std::popcount(extra);
    if (named) (out_ += kNames[geometry - 1]) += kDimensions[extra];
    switch (geometry) {
      case Point: return writePoint();
      case LineString: return writeLine();
      case Polygon: return writeMany([this] { writeLine(); });
      default: return writeMany([&] { writeGeometry(geometry == Collection, depth + 1); });
    }
  }

  /// Returns whether any coordinate is a number.
  bool writeCoordinates() {
    bool any = false;
    for (int i = 0; i < dimensions_; ++i) {
      const auto value = std::bit_cast<double>(read<uint64_t>());
      any |= !std::isnan(value);
      if (i > 0) out_.push(' ');
      appendFloat(out_, value);
      if (out_.view().ends_with(".0")) out_.resize(out_.size() - 2);
    }
    return any;
  }

  void writePoint() {
    const size_t start = out_.size();
    out_.push('(');
    if (writeCoordinates()) return out_.push(')');
    out_.resize(start);
    out_ += "EMPTY";
  }

  void writeLine() {
    writeMany([this] { writeCoordinates(); });
  }

  template <class WriteItem>
  void writeMany(WriteItem writeItem) {
    const auto count = read<uint32_t>();
    for (uint32_t i = 0; i < count; ++i) {
      out_ += i == 0 ? "(" : ", ";
      writeItem();
    }
    out_ += count == 0 ? "EMPTY" : ")";
  }

  Output& out_;
  ByteReader reader_;
  bool bigEndian_ = false;
  int dimensions_ = 2;
};

}  // namespace

bool appendWkt(Output& out, Bytes wkb) {
  const size_t start = out.size();
  if (attempt([&] { WktWriter(out, wkb).write(); })) return true;
  out.resize(start);
  return false;
}

}  // namespace floorplan
