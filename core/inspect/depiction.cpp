#include "inspect/depiction.h"

#include <cmath>

#include "base/text.h"
#include "column/key.h"
#include "column/media_type.h"
#include "column/value_text.h"
#include "vector/cell_text.h"

namespace floorplan {
namespace {

/// A value in a cell, or the cell itself.
struct Value {
  FieldType type;
  const Vector& vector;
  size_t row;

  bool isNull() const { return vector.isNull(row); }
  Bytes bytes() const { return vector.value(row); }
  Value field(size_t index) const { return {type.child(index), *vector.children[index], row}; }
  /// These two are of a list, or of a map's values.
  size_t count() const { return vector.offsets[row + 1] - vector.offsets[row]; }
  Value item(size_t index) const {
    return {type.child(vector.children.size() - 1), *vector.children.back(), vector.offsets[row] + index};
  }

  std::string text(size_t preview) const {
    CellText cells(type, vector, {.salvage = true, .preview = preview});
    const Cell cell = cells.at(row);
    return std::string(cell.text) + (cell.isCut ? "…" : "");
  }
};

std::optional<Attachment> attachmentOf(Bytes bytes) {
  // A hash or an id says more in hex than its size would.
  constexpr size_t kLongestInHex = 32;
  const std::optional<MediaType> known = mediaTypeOf(bytes);
  if (isShownAsText(bytes) && (!known || known->name != "PDF")) return std::nullopt;
  if (!known && bytes.size() <= kLongestInHex) return std::nullopt;
  const MediaType type = known.value_or(MediaType{.extension = "bin"});
  return Attachment{.size = std::ssize(bytes),
                    .format = known ? std::optional(type.name) : std::nullopt,
                    .extension = type.extension,
                    .mediaType = type.mime,
                    .pixels = pictureSizeOf(bytes),
                    .bytes = bytes};
}

/// Finds the attachments at any depth, and puts the other values in a caption.
class AttachmentFinder {
 public:
  AttachmentFinder(Value cell, DepictionLimits limits) : limits_(limits) { visit(cell); }

  std::optional<Depiction> take() { return found_.count > 0 ? std::optional(std::move(found_)) : std::nullopt; }

 private:
  void visit(Value value) {
    if (value.isNull()) return;
    const Shape shape = value.type.shape();
    if (shape == Shape::Struct) {
      for (size_t i = 0; const Field& child : value.type.field->children)
        visitAt(value.field(i++), (path_.empty() ? "" : ".") + child.name);
    } else if (shape == Shape::List || shape == Shape::Map) {
      for (size_t i = 0; i < value.count(); ++i) visitAt(value.item(i), "[" + std::to_string(i) + "]");
    } else if (!addAttachment(value)) {
      addToCaption(value);
    }
  }

  void visitAt(Value value, const std::string& step) {
    path_ += step;
    visit(value);
    path_.resize(path_.size() - step.size());
  }

  bool addAttachment(Value value) {
    if (!value.type.isFlat() || value.type.value().kind != Kind::Binary) return false;
    std::optional<Attachment> attachment = attachmentOf(value.bytes());
    if (!attachment) return false;
    attachment->path = path_;
    if (std::cmp_less(found_.count++, limits_.items)) found_.attachments.push_back(std::move(*attachment));
    return true;
  }

  void addToCaption(Value value) {
    constexpr size_t kLongestCaption = 256;
    if (found_.caption && found_.caption->size() > kLongestCaption) return;
    found_.caption = (found_.caption ? *found_.caption + " · " : "") + value.text(kLongestCaption);
    if (found_.caption->size() > kLongestCaption && !found_.caption->ends_with("…")) *found_.caption += "…";
  }

  DepictionLimits limits_;
  std::string path_;
  Depiction found_;
};

/// Content that is a list of parts is given as their texts, if any has one.
std::string contentOf(Value content, size_t preview) {
  const Field* text = nullptr;
  if (content.type.shape() == Shape::List && content.type.child(0).shape() == Shape::Struct)
    text = content.type.child(0).field->child("text");
  if (!text || content.isNull()) return content.text(preview);
  const auto position = static_cast<size_t>(text - content.type.child(0).field->children.data());
  std::string joined;
  for (size_t i = 0; i < content.count() && joined.size() <= preview; ++i) {
    const Value part = content.item(i);
    if (part.isNull()) continue;
    constexpr size_t kOtherPartPreview = 100;
    const bool hasText = !part.field(position).isNull();
    joined +=
        (joined.empty() ? "" : "\n") + (hasText ? part.field(position).text(preview) : part.text(kOtherPartPreview));
  }
  return joined;
}

Turn turnOf(Value item, TurnFields fields, size_t preview) {
  if (item.isNull()) return {};
  Turn turn{item.field(fields.role).text(preview), contentOf(item.field(fields.content), preview)};
  for (size_t i = 0; i < item.vector.children.size(); ++i) {
    const Value other = item.field(i);
    if (i == fields.role || i == fields.content || other.isNull()) continue;
    turn.more = (turn.more ? *turn.more + "\n" : "") + other.type.field->name + ": " + other.text(preview);
  }
  return turn;
}

std::optional<Depiction> conversationOf(Value list, DepictionLimits limits) {
  if (list.count() == 0) return std::nullopt;
  Depiction depiction = AttachmentFinder(list, limits).take().value_or(Depiction{});
  depiction.caption.reset();
  depiction.count = static_cast<int64_t>(list.count());
  std::vector<Turn>& turns = depiction.turns.emplace();
  const TurnFields fields = turnFieldsOf(list.type).value_or(TurnFields{});
  for (size_t i = 0; i < std::min(list.count(), limits.items); ++i)
    turns.push_back(turnOf(list.item(i), fields, limits.preview));
  return depiction;
}

std::optional<Depiction> embeddingOf(Value list) {
  constexpr size_t kShortest = 16;
  constexpr size_t kMostSamples = 96;
  if (list.count() < kShortest) return std::nullopt;
  std::vector<double> samples(std::min(list.count(), kMostSamples));
  for (size_t i = 0; i < list.count(); ++i) {
    const Value item = list.item(i);
    const double number = item.isNull() ? 0 : asDouble(item.type.value(), item.bytes());
    double& sample = samples[static_cast<size_t>(uint64_t{i} * samples.size() / list.count())];
    if (std::isfinite(number) && std::abs(number) > std::abs(sample)) sample = number;
  }
  return Depiction{.count = static_cast<int64_t>(list.count()), .samples = std::move(samples)};
}

std::optional<Depiction> shapeOf(Value geometry) {
  std::vector<Stroke> strokes = sketchOf(valueText(geometry.type.value(), geometry.bytes()));
  if (strokes.empty()) return std::nullopt;
  return Depiction{.count = std::ssize(strokes), .strokes = std::move(strokes)};
}

/// Each as its number, and its name if it has one.
std::optional<Depiction> labelsOf(Value list, const std::vector<std::string>& names, size_t most) {
  if (list.count() == 0) return std::nullopt;
  std::vector<std::string> labels;
  for (size_t i = 0; i < std::min(list.count(), most); ++i) {
    const Value item = list.item(i);
    const double number = item.isNull() ? -1 : asDouble(item.type.value(), item.bytes());
    const bool isNamed = number >= 0 && number < static_cast<double>(names.size());
    labels.push_back(item.isNull() ? "null"
                                   : item.text(SIZE_MAX) + (isNamed ? " " + names[static_cast<size_t>(number)] : ""));
  }
  return Depiction{.count = static_cast<int64_t>(list.count()), .labels = std::move(labels)};
}

}  // namespace

std::optional<Depiction> depict(const Meanings& meanings, FieldType field, const Vector& vector, size_t row,
                                DepictionLimits limits) {
  const Value cell{field, vector, row};
  const std::optional<Subject> subject = meanings.subjectOf(field);
  if (!subject || cell.isNull()) return std::nullopt;
  switch (*subject) {
    case Subject::Bytes: return AttachmentFinder(cell, limits).take();
    case Subject::Conversation: return conversationOf(cell, limits);
    case Subject::Embedding: return embeddingOf(cell);
    case Subject::Shape: return shapeOf(cell);
    case Subject::Labels: return labelsOf(cell, *meanings.labelsOf(*field.child(0).field), limits.items);
  }
  return std::nullopt;
}

}  // namespace floorplan
