#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

/// A struct lists its members once, in `fields(f)`, as `f(id, name, member)`. That one table drives Thrift, JSON and
/// the hex view. An enum names its values through an overload of `namesOf`.
namespace floorplan {

template <class T>
concept Record = requires(T value) { value.fields([](int, const char*, auto&) {}); };

using Names = std::span<const std::string_view>;

template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) { Names{namesOf(value)}; };

/// Empty for a value that has no name, as a newer writer may give.
template <NamedEnum T>
std::string_view nameOf(T value) {
  const Names names = namesOf(value);
  const auto index = static_cast<size_t>(value);
  return index < names.size() ? names[index] : std::string_view();
}

template <class T>
constexpr bool kIsOptional = false;
template <class T>
constexpr bool kIsOptional<std::optional<T>> = true;

template <class T>
constexpr bool kIsVector = false;
template <class T>
constexpr bool kIsVector<std::vector<T>> = true;

}  // namespace floorplan
