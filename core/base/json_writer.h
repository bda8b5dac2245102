#pragma once

#include <concepts>

#include "base/buffer.h"
#include "base/message.h"

namespace floorplan {

/// Writes JSON from plain values and from records, whose absent optionals it leaves out. A Range is `[start, end]`.
class JsonWriter {
 public:
  explicit JsonWriter(Output& out) : out_(out) {}

  void beginObject() { begin('{'); }
  void endObject() { end('}'); }
  void beginArray() { begin('['); }
  void endArray() { end(']'); }
  void key(std::string_view name);
  /// Text that is JSON already.
  void raw(std::string_view json);

  void value(std::string_view text);
  void value(int64_t number);
  /// `null` unless finite.
  void value(double number);
  void value(Range range);
  void value(std::same_as<bool> auto flag) { raw(flag ? "true" : "false"); }
  template <std::integral T>
    requires(!std::same_as<T, bool>)
  void value(T number) {
    value(static_cast<int64_t>(number));
  }
  void value(NamedEnum auto named) { value(message(named)); }

  template <class T>
  void value(const std::optional<T>& maybe) {
    maybe ? value(*maybe) : raw("null");
  }
  template <class T>
  void value(const std::vector<T>& items) {
    beginArray();
    for (const T& item : items) value(item);
    endArray();
  }
  template <Record T>
  void value(const T& record) {
    beginObject();
    record.fields([&](int, const char* name, const auto& member) { field(name, member); });
    endObject();
  }

  template <class T>
  [[gnu::noinline]] void field(const char* name, const T& member) {
    if constexpr (kIsOptional<T>) {
      if (!member) return;
      key(name);
      value(*member);
    } else {
      key(name);
      value(member);
    }
  }

 private:
  void separate();
  void begin(char bracket);
  void end(char bracket);

  Output& out_;
  bool needsComma_ = false;
};

/// An optional member that is written as `null`, not left out.
template <class T>
struct Nullable : std::optional<T> {
  using std::optional<T>::operator=;
};

template <class T>
Output toJson(const T& value) {
  Output out;
  JsonWriter(out).value(value);
  return out;
}

}  // namespace floorplan
