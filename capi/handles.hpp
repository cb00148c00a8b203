#pragma once

#include <memory>
#include <utility>

#include "laige/error.hpp"

// A handle is a place in one table and a generation of that place, so that a stale one is noticed and never followed.
namespace laige::capi {

/// What the table holds.
struct Entry {
    Entry() = default;
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    virtual ~Entry() = default;

    const void* kind = nullptr;
    bool lent = false;         ///< It is part of another, which destroys it.
    bool in_callback = false;  ///< One of its calls is waiting for the game.
};

/// Each kind of handle has its own, which derives from `Entry`.
template <class Handle>
struct Held;

/// Its address names the kind.
template <class Handle>
inline char kind_of = 0;

/// Any thread may call these three.
[[nodiscard]] Result<void*> add_entry(std::unique_ptr<Entry> entry);
void remove_entry(const void* handle);

/// Null unless the handle is a living one. It takes no lock.
Entry* find_entry(const void* handle);

/// `LAIGE_CHECK` must have passed the handle.
template <class Handle>
Held<Handle>& held(Handle* handle) {
    return static_cast<Held<Handle>&>(*find_entry(handle));
}

template <class Handle, class... Arguments>
[[nodiscard]] Result<> make_handle(Handle** out, Arguments&&... arguments) {
    auto entry = std::make_unique<Held<Handle>>(std::forward<Arguments>(arguments)...);
    entry->kind = &kind_of<Handle>;
    return add_entry(std::move(entry)).map([&](void* handle) { *out = static_cast<Handle*>(handle); });
}

/// The handle of a part of something. It is made when it is first asked for, and goes stale with its owner.
template <class Handle>
class Loan {
public:
    Loan() = default;
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() { remove_entry(handle_); }

    [[nodiscard]] Result<> lend(Handle** out, auto& owner) {
        if (!handle_) {
            if (auto made = make_handle(&handle_, owner); !made) return made;
            held(handle_).lent = true;
        }
        *out = handle_;
        return {};
    }

private:
    Handle* handle_ = nullptr;
};

/// While it lives, calls on the entry are refused.
class CallbackScope {
public:
    explicit CallbackScope(Entry& entry) : entry_(entry) { entry_.in_callback = true; }
    CallbackScope(const CallbackScope&) = delete;
    CallbackScope& operator=(const CallbackScope&) = delete;
    ~CallbackScope() { entry_.in_callback = false; }

private:
    Entry& entry_;
};

}  // namespace laige::capi
