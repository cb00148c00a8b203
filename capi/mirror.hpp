#pragma once

#include <array>
#include <concepts>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "enums.hpp"
#include "laige/compiler.hpp"

// A C struct's fields are listed once, beside those of the C++ struct that it mirrors. The list gives both conversions,
// the checks of a game's values, and the C defaults.
namespace laige::capi {

template <class C>
struct Mirror;

template <class C>
using CppOf = typename Mirror<C>::Type;

/// Followed by a body that visits each pair of fields, in `c` and `cpp`.
#define LAIGE_MIRROR(C, Cpp)                                                            \
    template <>                                                                         \
    struct Mirror<C> {                                                                  \
        using Type = Cpp;                                                               \
        LAIGE_ALWAYS_INLINE static inline void fields(auto& c, auto& cpp, auto& visit); \
    };                                                                                  \
    inline void Mirror<C>::fields(auto& c, auto& cpp, auto& visit)

#define LAIGE_FIELD(name) visit(#name, c.name, cpp.name)

/// A `std::optional` in C++, and in C a value with a `has_` flag.
#define LAIGE_OPTIONAL(name) visit.optional(#name, c.has_##name, c.name, cpp.name)

/// A `std::span` in C++, and in C a pointer and a count. The items must be laid out alike.
#define LAIGE_SPAN(name, count) visit.span(#name, c.name, c.count, cpp.name)

/// The same for ids, which are not. It only checks them, and the call converts them.
#define LAIGE_IDS(name, count) visit.ids(#name, c.name, c.count)

/// For the fields of a struct whose arrays cross the boundary without a copy.
#define LAIGE_SAME_PLACE(C, Cpp, name)                                                    \
    static_assert(sizeof(C) == sizeof(Cpp) && offsetof(C, name) == offsetof(Cpp, name) && \
                  sizeof(C::name) == sizeof(Cpp::name))

/// What is wrong with an argument, if `problem` is not null.
struct Fault {
    const char* problem = nullptr;
    const char* field = nullptr;
};

inline constexpr const char* is_null = "is null";
inline constexpr const char* is_no_enumerator = "is not one of its enum's values";

/// A scene's id as the C++ class has it: its place, its scene's mark, and for some kinds a generation.
using IdWords = std::array<std::uint32_t, 3>;

/// Converts from C to C++, and notes a field that is wrong.
struct Reader {
    template <class C, class Cpp>
    LAIGE_ALWAYS_INLINE void operator()(const char* name, const C& c, Cpp& cpp) {
        if constexpr (std::is_enum_v<Cpp>) {
            if (!is_enumerator<Cpp>(c)) [[unlikely]]
                fault = {is_no_enumerator, name};
            cpp = static_cast<Cpp>(c);
        } else if constexpr (std::is_arithmetic_v<Cpp>) {
            cpp = static_cast<Cpp>(c);
        } else if constexpr (std::same_as<C, const char*>) {
            cpp = c ? c : "";
        } else {
            static_assert(std::same_as<Cpp, CppOf<C>>);
            Mirror<C>::fields(c, cpp, *this);
        }
    }

    template <class Tag>
    LAIGE_ALWAYS_INLINE static void id(const auto& c, PackId<Tag>& cpp) {
        cpp = PackId<Tag>(c.number - 1);
    }

    template <class Tag>
    static void id(const auto& c, SceneId<Tag>& cpp) {
        IdWords words{c.number - 1, c.scene};
        if constexpr (is_reused<Tag>) words[2] = c.number == 0 ? 0 : c.generation;
        static_assert(std::is_trivially_copyable_v<SceneId<Tag>> && sizeof c <= sizeof cpp);
        std::memcpy(static_cast<void*>(&cpp), words.data(), sizeof c);
    }

    template <class Cpp>
    LAIGE_ALWAYS_INLINE void optional(const char* name, laige_bool has, const auto& c, std::optional<Cpp>& cpp) {
        if (has != 0) (*this)(name, c, cpp.emplace());
    }

    template <class C, class Cpp>
    void span(const char* name, C* items, std::size_t count, std::span<Cpp>& cpp) {
        static_assert(sizeof(C) == sizeof(Cpp));
        ids(name, items, count);
        if (items) cpp = {reinterpret_cast<Cpp*>(items), count};
    }

    void ids(const char* name, const void* items, std::size_t count) {
        if (items == nullptr && count > 0) fault = {is_null, name};
    }

    /// With a negative size, it ends at a NUL.
    void text(const char* name, const char* data, std::integral auto size, std::string_view& cpp) {
        if (data) {
            cpp = std::cmp_less(size, 0) ? std::string_view(data)
                                         : std::string_view(data, static_cast<std::size_t>(size));
        } else if (size != 0) {
            fault = {is_null, name};
        }
    }

    Fault fault;
};

/// Converts from C++ to a C struct that is all zeros.
struct Writer {
    template <class C, class Cpp>
    void operator()(const char* /*name*/, C& c, const Cpp& cpp) {
        if constexpr (std::is_enum_v<Cpp> || std::is_arithmetic_v<Cpp>) {
            c = static_cast<C>(cpp);
        } else if constexpr (std::same_as<C, const char*>) {
            c = nullptr;  // Only a game gives such text, so this is a default.
        } else {
            static_assert(std::same_as<Cpp, CppOf<C>>);
            Mirror<C>::fields(c, cpp, *this);
        }
    }

    template <class Tag>
    static void id(auto& c, PackId<Tag> cpp) {
        c.number = index_of(cpp) + 1;
    }

    template <class Tag>
    static void id(auto& c, SceneId<Tag> cpp) {
        if (index_of(cpp) == no_index) return;
        std::memcpy(&c, static_cast<const void*>(&cpp), sizeof c);
        ++c.number;
    }

    template <class Cpp>
    void optional(const char* name, laige_bool& has, auto& c, const std::optional<Cpp>& cpp) {
        has = cpp ? 1 : 0;
        if (cpp) (*this)(name, c, *cpp);
    }

    template <class C, class Cpp>
    static void span(const char* /*name*/, C*& items, std::size_t& count, std::span<Cpp> cpp) {
        static_assert(sizeof(C) == sizeof(Cpp));
        items = reinterpret_cast<C*>(cpp.data());
        count = cpp.size();
    }

    static void ids(const char* /*name*/, const void* /*items*/, std::size_t /*count*/) {}

    /// A signed size is that of a default, which ends at a NUL.
    template <std::integral Size>
    static void text(const char* /*name*/, const char*& data, Size& size, std::string_view cpp) {
        data = cpp.empty() ? "" : cpp.data();
        size = std::is_signed_v<Size> ? static_cast<Size>(-1) : static_cast<Size>(cpp.size());
    }
};

/// `LAIGE_CHECK` must have passed a struct that holds enums or arrays.
template <class C>
CppOf<C> to_cpp(const C& c) {
    CppOf<C> cpp{};
    Reader()("", c, cpp);
    return cpp;
}

/// A null pointer gives the defaults.
template <class C>
CppOf<C> to_cpp_or_default(const C* c) {
    return c ? to_cpp(*c) : CppOf<C>{};
}

template <class C>
C to_c(const auto& cpp) {
    C c{};
    Writer()("", c, cpp);
    return c;
}

template <class C>
C default_of() {
    return to_c<C>(CppOf<C>{});
}

}  // namespace laige::capi
