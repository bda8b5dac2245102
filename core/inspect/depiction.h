#pragma once

#include "inspect/meanings.h"
#include "inspect/picture_size.h"
#include "inspect/sketch.h"

namespace floorplan {

/// A binary value that is a file, or too long to read as hex.
struct Attachment {
  /// Where it is in the cell: `pages[2].bytes`. Empty for the cell itself.
  std::string path;
  int64_t size = 0;
  std::optional<Bytes> format;
  Bytes extension;
  Bytes mediaType;
  std::optional<PictureSize> pixels;
  /// It views the vector.
  Bytes bytes;

  void fields(this auto& self, auto&& f) {
    f(1, "path", self.path);
    f(2, "size", self.size);
    f(3, "format", self.format);
    f(4, "extension", self.extension);
    f(5, "mediaType", self.mediaType);
    f(6, "pixels", self.pixels);
  }
};

struct Turn {
  std::string role;
  std::string content;
  /// Its other fields that are not null, a line each: `name: value`.
  std::optional<std::string> more;

  void fields(this auto& self, auto&& f) {
    f(1, "role", self.role);
    f(2, "content", self.content);
    f(3, "more", self.more);
  }
};

/// What it takes to draw one cell as its `Subject`.
struct Depiction {
  /// Of the attachments, turns, numbers or labels, of which only the first may be listed.
  int64_t count = 0;
  std::vector<Attachment> attachments;
  /// The values beside the attachments.
  std::optional<std::string> caption;
  std::optional<std::vector<Turn>> turns;
  /// An embedding's numbers. Of a long one, the one furthest from zero in each of some equal stretches.
  std::optional<std::vector<double>> samples;
  std::optional<std::vector<Stroke>> strokes;
  std::optional<std::vector<std::string>> labels;

  void fields(this auto& self, auto&& f) {
    f(1, "count", self.count);
    f(2, "attachments", self.attachments);
    f(3, "caption", self.caption);
    f(4, "turns", self.turns);
    f(5, "samples", self.samples);
    f(6, "strokes", self.strokes);
    f(7, "labels", self.labels);
  }
};

struct DepictionLimits {
  /// Longer text is cut.
  size_t preview = SIZE_MAX;
  /// Of the attachments, turns or labels that are listed.
  size_t items = SIZE_MAX;
};

/// Nothing for a null or lost cell, and for one that its text shows as well: a short list, or bytes that are text.
std::optional<Depiction> depict(const Meanings& meanings, FieldType field, const Vector& vector, size_t row,
                                DepictionLimits limits);

}  // namespace floorplan
