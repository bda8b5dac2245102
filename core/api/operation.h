#pragma once

#include "api/call.h"
#include "api/typescript.h"

/// An operation is a function from a record of arguments to a reply, listed under the name that the host calls it by:
///
///     Task<FilterResult> filter(Call& call, const FilterArguments& arguments);
///     operation<filter>("filter")
///
/// It need not be a coroutine. Its reply is anything that JsonWriter writes, an optional of that, JsonText or void.
///
/// A worker of the pool holds only the footers of its work. Before a coroutine runs, it gets those of the argument
/// `Range rows`. One that names its rows in another way awaits `Call::loadRows`. In a table with a log no worker has
/// every footer, so the arguments `row` and `file` bring theirs too.
///
/// The build writes both types into web/lib/engine/operations.ts, so `tsc` holds the library to them.
namespace floorplan {

struct NoArguments {
  void fields(this auto&, auto&&) {}
};

/// A reply that is too large to build as records first. Its type is declared in web/lib/engine/streamed.ts.
struct JsonText {
  Output text;
};

struct Operation {
  std::string_view name;
  Task<> (*run)(Call&);
  void (*writeArgumentsType)(Output&);
  /// Null for JsonText.
  void (*writeReplyType)(Output&);
};

using Operations = std::span<const Operation>;
Operations tableOperations();
Operations queryOperations();
Operations selectOperations();
Operations writeOperations();
Operations inspectOperations();
Operations compareOperations();

/// Fails if there is none of that name.
const Operation& findOperation(std::string_view name);

namespace detail {

Task<> finished();
Task<> loadFiles(Call& call, Range rows);

template <class Given>
Task<> loadFilesFor(Call& call, const Given& arguments) {
  std::optional<Range> rows;
  std::optional<int> file;
  arguments.fields([&]<class Member>(int, std::string_view name, const Member& member) {
    if constexpr (std::same_as<Member, Range>) {
      if (name == "rows") rows = member;
    } else if constexpr (std::same_as<Member, int64_t>) {
      if (name == "row") rows = Range{member, member + 1};
    } else if constexpr (std::same_as<Member, std::optional<int32_t>>) {
      if (name == "file") file = member.value_or(0);
    }
  });
  return rows ? loadFiles(call, *rows) : file ? call.table().loadParts({*file}) : finished();
}

template <class Reply>
void sendReply(Call& call, Reply&& reply) {
  if constexpr (std::same_as<Reply, JsonText>) {
    call.setJson(std::forward<Reply>(reply).text);
  } else if constexpr (kIsOptional<Reply>) {
    if (reply) call.setJson(toJson(*reply));
  } else {
    call.setJson(toJson(reply));
  }
}

template <class Given, class Reply>
Task<> invoke(Call& call, Reply (*function)(Call&, const Given&)) {
  if constexpr (std::is_void_v<Reply>)
    function(call, call.arguments<Given>());
  else
    sendReply(call, function(call, call.arguments<Given>()));
  return finished();
}

/// One that inspects a file may have to wait for its footer.
template <class Given, class Reply>
  requires requires(Given arguments) { arguments.in.file; }
Task<> invoke(Call& call, Reply (*function)(Call&, const Given&)) {
  const auto arguments = call.arguments<Given>();
  co_await loadFilesFor(call, arguments);
  sendReply(call, function(call, arguments));
}

template <class Given, class Reply>
Task<> invoke(Call& call, Task<Reply> (*function)(Call&, const Given&)) {
  const auto arguments = call.arguments<Given>();
  co_await loadFilesFor(call, arguments);
  if constexpr (std::is_void_v<Reply>)
    co_await function(call, arguments);
  else
    sendReply(call, co_await function(call, arguments));
}

template <class Given>
void writeArgumentsType(Output& out) {
  TypeScriptWriter(out, TypeScriptWriter::Side::Arguments).type<Given>();
}

template <class Reply>
void writeReplyType(Output& out) {
  if constexpr (std::is_void_v<Reply>) {
    out += "undefined";
  } else if constexpr (kIsOptional<Reply>) {
    writeReplyType<typename Reply::value_type>(out);
    out += " | undefined";
  } else {
    TypeScriptWriter(out, TypeScriptWriter::Side::Reply).type<Reply>();
  }
}

template <class Function>
struct Signature;

template <class A, class R>
struct Signature<R (*)(Call&, const A&)> {
  using Given = A;
  using Reply = R;
};

template <class A, class R>
struct Signature<Task<R> (*)(Call&, const A&)> : Signature<R (*)(Call&, const A&)> {};

}  // namespace detail

template <auto function>
constexpr Operation operation(std::string_view name) {
  using Signature = detail::Signature<decltype(function)>;
  Operation result{name, [](Call& call) { return detail::invoke(call, function); },
                   detail::writeArgumentsType<typename Signature::Given>, nullptr};
  if constexpr (!std::same_as<typename Signature::Reply, JsonText>)
    result.writeReplyType = detail::writeReplyType<typename Signature::Reply>;
  return result;
}

}  // namespace floorplan
