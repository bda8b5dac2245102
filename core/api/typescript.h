#pragma once

#include <concepts>
#include <string>

#include "base/finding.h"
#include "base/json_writer.h"

namespace floorplan {

/// Spells the TypeScript type of the JSON that JsonWriter writes for a C++ type, and that Arguments reads into it.
/// A record must not contain itself.
class TypeScriptWriter {
 public:
  /// In arguments a flag may be left out, as an optional member may.
  enum class Side : uint8_t { Arguments, Reply };

  TypeScriptWriter(Output& out, Side side) : out_(out), side_(side) {}

  template <class T>
  [[gnu::noinline]] void type() {
    if constexpr (std::same_as<T, bool>) {
      out_ += "boolean";
    } else if constexpr (std::is_arithmetic_v<T>) {
      out_ += "number";
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      out_ += "string";
    } else if constexpr (std::same_as<T, Range>) {
      out_ += "[start: number, end: number]";
    } else if constexpr (NamedEnum<T>) {
      choices(namesOf(T{}));
    } else if constexpr (Record<T>) {
      record<T>();
    } else if constexpr (kIsVector<T>) {
      out_ += "Array<";
      type<typename T::value_type>();
      out_ += ">";
    } else {
      static_assert(std::derived_from<T, std::optional<typename T::value_type>>);
      type<typename T::value_type>();
      out_ += " | null";
    }
  }

 private:
  void choices(Names names);
  void key(const char* name, bool isOptional);

  template <Record T>
  void record() {
    out_ += "{";
    const T example{};
    example.fields([&]<class Member>(int, const char* name, const Member&) { member<Member>(name); });
    out_ += " }";
  }
  template <class T>
  [[gnu::noinline]] void member(const char* name) {
    key(name, kIsOptional<T> || (std::same_as<T, bool> && side_ == Side::Arguments));
    if constexpr (kIsOptional<T>)
      type<typename T::value_type>();
    else
      type<T>();
    out_ += ";";
  }

  Output& out_;
  Side side_;
};

}  // namespace floorplan
