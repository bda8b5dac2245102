#include "inspect/sketch.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <span>
#include <string>

namespace floorplan {
namespace {

constexpr size_t kMostPoints = 2000;

struct Point {
  double x = 0;
  double y = 0;
};

struct Line {
  bool isRing = false;
  std::vector<Point> points;
};

/// Of `1 2, 3 4`. Any third and fourth coordinates are left out.
std::vector<Point> pointsOf(const std::string& text) {
  std::vector<Point> points;
  for (size_t at = 0; at < text.size(); at = std::min(text.find(',', at), text.size()) + 1) {
    char* rest = nullptr;
    const double x = std::strtod(&text[at], &rest);
    const double y = std::strtod(rest, nullptr);
    if (std::isfinite(x) && std::isfinite(y)) points.push_back({x, y});
  }
  return points;
}

/// Each innermost pair of parentheses is a line, of the last kind that was named before it.
std::vector<Line> linesOf(Bytes wkt) {
  std::vector<Line> lines;
  bool isRing = false;
  size_t open = Bytes::npos;
  for (size_t at = 0; at < wkt.size(); ++at) {
    const Bytes rest = wkt.substr(at);
    if (rest.starts_with("POLYGON")) isRing = true;
    if (rest.starts_with("POINT") || rest.starts_with("LINESTRING")) isRing = false;
    if (rest[0] == '(') open = at + 1;
    if (rest[0] != ')' || open == Bytes::npos) continue;
    const Bytes inner = wkt.substr(open, at - open);
    if (!inner.contains("EMPTY")) lines.push_back({isRing, pointsOf(std::string(inner))});
    open = Bytes::npos;
  }
  std::erase_if(lines, [](const Line& line) { return line.points.empty(); });
  return lines;
}

/// Fits points to the square. It works in halves, since the distance between two doubles may be more than one holds.
class Frame {
 public:
  explicit Frame(std::span<const Line> lines) {
    Point least{INFINITY, INFINITY};
    Point most{-INFINITY, -INFINITY};
    for (const Line& line : lines) {
      for (const auto [x, y] : line.points) {
        least = {std::min(least.x, x / 2), std::min(least.y, y / 2)};
        most = {std::max(most.x, x / 2), std::max(most.y, y / 2)};
      }
    }
    middle_ = {(least.x + most.x) / 2, (least.y + most.y) / 2};
    side_ = std::max(most.x - least.x, most.y - least.y);
  }

  void add(Stroke& stroke, Point point) const {
    stroke.points.push_back(place((point.x / 2) - middle_.x));
    stroke.points.push_back(place(middle_.y - (point.y / 2)));
  }

 private:
  int32_t place(double fromMiddle) const {
    const double share = side_ > 0 ? std::clamp(0.5 + (fromMiddle / side_), 0.0, 1.0) : 0.5;
    return static_cast<int32_t>(std::lround(share * kSketchSize));
  }

  Point middle_;
  double side_ = 0;
};

}  // namespace

std::vector<Stroke> sketchOf(Bytes wkt) {
  const std::vector<Line> lines = linesOf(wkt);
  const Frame frame(lines);
  size_t total = 0;
  for (const Line& line : lines) total += line.points.size();
  const size_t step = (total / kMostPoints) + 1;
  std::vector<Stroke> strokes;
  for (size_t passed = 0; const auto& [isRing, points] : lines) {
    Stroke stroke{isRing};
    for (const Point point : points) {
      if (passed++ % step == 0) frame.add(stroke, point);
    }
    if (!stroke.points.empty()) strokes.push_back(std::move(stroke));
  }
  return strokes;
}

}  // namespace floorplan
