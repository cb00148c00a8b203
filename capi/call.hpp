#pragma once

#include <algorithm>
#include <initializer_list>

#include "handles.hpp"
#include "values.hpp"

// What every call does round its work: it checks the arguments, stops exceptions, and hands over results and errors.
namespace laige::capi {

/// An argument that may be null.
template <class C>
struct OrNull {
    const C* pointer;
};

/// An argument that may be null if it has no items.
struct Array {
    const void* items;
    std::size_t count;
};

/// An argument that must be one of an enum's values.
template <class Enum>
struct OneOf {
    std::uint8_t value;
};

template <class C>
OrNull<C> or_null(const C* pointer) {
    return {pointer};
}

inline Array array(const void* items, std::size_t count) {
    return {items, count};
}

template <class Enum>
OneOf<Enum> one_of(std::uint8_t value) {
    return {value};
}

Fault fault_of_handle(const void* handle, const void* kind);

template <class C>
inline constexpr bool is_handle =
    std::same_as<C, laige_pack> || std::same_as<C, laige_world> || std::same_as<C, laige_renderer> ||
    std::same_as<C, laige_rig> || std::same_as<C, laige_particles> || std::same_as<C, laige_snapshot> ||
    std::same_as<C, laige_clock> || std::same_as<C, laige_sorter>;

/// A handle must be living, any other pointer must not be null, and a struct that is read must have valid fields.
template <class C>
Fault fault_of(C* pointer) {
    if (!pointer) return {is_null};
    if constexpr (is_handle<C>) {
        return fault_of_handle(pointer, &kind_of<C>);
    } else if constexpr (std::is_const_v<C> && std::is_class_v<C> && !std::same_as<C, const laige_projection>) {
        CppOf<std::remove_const_t<C>> cpp{};
        Reader reader;
        reader(nullptr, *pointer, cpp);
        return reader.fault;
    } else {
        return {};
    }
}

template <class C>
Fault fault_of(OrNull<C> argument) {
    return argument.pointer ? fault_of(argument.pointer) : Fault();
}

inline Fault fault_of(Array argument) {
    return {argument.items == nullptr && argument.count > 0 ? is_null : nullptr};
}

template <class Enum>
Fault fault_of(OneOf<Enum> argument) {
    return {is_enumerator<Enum>(argument.value) ? nullptr : is_no_enumerator};
}

/// A call whose arguments have been checked.
class Call {
public:
    /// `arguments` is their source text, from which a message takes the name of the one at fault.
    Call(const char* function, const char* arguments, std::initializer_list<Fault> faults) noexcept;

    /// Does the work unless an argument was refused. It may give a `Result<>`, or nothing.
    template <class Work>
    laige_status then(const Work& work) const noexcept {
        return run(&work, [](const void* erased) -> Result<> {
            const Work& same = *static_cast<const Work*>(erased);
            if constexpr (std::is_void_v<decltype(same())>) {
                same();
                return {};
            } else {
                return same();
            }
        });
    }

private:
    laige_status run(const void* work, Result<> (*call)(const void* work)) const noexcept;

    const char* function_;
    laige_status status_ = LAIGE_OK;
};

Call check_arguments(const char* function, const char* names, auto... arguments) {
    return {function, names, {fault_of(arguments)...}};
}

/// Takes each of a call's handles, pointers and enum values.
#define LAIGE_CHECK(...) ::laige::capi::check_arguments(__func__, #__VA_ARGS__, __VA_ARGS__)

/// Null, and a handle that was lent, are left alone.
#define LAIGE_DESTROY(handle) ((handle) ? LAIGE_CHECK(handle).then([&] { destroy_unless_lent(handle); }) : LAIGE_OK)

void destroy_unless_lent(const void* handle);

/// Each hands a C++ result to the caller's variable.
template <class C>
void put(const auto& value, C* out) {
    *out = to_c<C>(value);
}

template <class Cpp, class C>
Result<> put(const Result<Cpp>& result, C* out) {
    return result.map([&](const Cpp& value) { put(value, out); });
}

template <class Cpp, class C>
void put(const std::optional<Cpp>& value, C* out, laige_bool* found) {
    put(value.has_value(), found);
    if (value) put(*value, out);
}

template <class Cpp, class C>
Result<> put(const Result<std::optional<Cpp>>& result, C* out, laige_bool* found) {
    return result.map([&](const std::optional<Cpp>& value) { put(value, out, found); });
}

/// The same for a result that the caller may not want.
template <class Cpp, class C>
Result<> put_if_wanted(const Result<Cpp>& result, C* out) {
    C unwanted;
    return put(result, out ? out : &unwanted);
}

/// Gives the size of a list, and fails if the caller wants the list and has no room for it.
Result<> put_count(std::size_t size, std::size_t capacity, std::size_t* count);

/// `item(index)` gives each C struct in turn.
template <class C>
Result<> put_items(std::size_t size, C* out, std::size_t capacity, std::size_t* count, auto item) {
    for (std::size_t index = 0; index < std::min(size, capacity); ++index) out[index] = item(index);
    return put_count(size, capacity, count);
}

template <class C>
Result<> put_list(const auto& list, C* out, std::size_t capacity, std::size_t* count) {
    return put_items(list.size(), out, capacity, count, [&](std::size_t index) { return to_c<C>(list[index]); });
}

inline void put_bytes(std::span<const std::byte> value, const void** bytes, std::size_t* size) {
    *bytes = value.data();
    *size = value.size();
}

inline std::span<const std::byte> bytes_of(const void* bytes, std::size_t size) {
    return {static_cast<const std::byte*>(bytes), size};
}

LAIGE_COLD tl::unexpected<Error> refuse_item(const char* array, std::size_t index, Fault fault);

/// Converts one of the caller's structs and uses it, unless it is wrong.
template <class C>
Result<> use_item(const char* name, const C* items, std::size_t index, const auto& use) {
    CppOf<C> item;
    Reader reader;
    reader(nullptr, items[index], item);
    if (reader.fault.problem) return refuse_item(name, index, reader.fault);
    use(item);
    return {};
}

/// The same for each, up to the first that is wrong.
template <class C>
Result<> for_each_item(const char* name, const C* items, std::size_t count, const auto& use) {
    for (std::size_t index = 0; index < count; ++index) {
        if (auto used = use_item(name, items, index, use); !used) return used;
    }
    return {};
}

}  // namespace laige::capi
