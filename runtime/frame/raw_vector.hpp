#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace laige {

/// The memory of a `RawVector`, whatever its type.
class RawMemory {
public:
    /// Moves to a larger block, and keeps the first bytes.
    void grow(std::size_t bytes, std::size_t kept);
    void* get() const { return block_.get(); }

private:
    struct Release {
        void operator()(void* block) const;
    };

    std::unique_ptr<void, Release> block_;
};

/// A vector of plain values that `resize` leaves as they are, so that room costs nothing until it is written.
template <class T>
class RawVector {
public:
    static_assert(std::is_trivially_copyable_v<T>);

    void reserve(std::size_t capacity) {
        if (capacity <= capacity_) return;
        memory_.grow(capacity * sizeof(T), size_ * sizeof(T));
        capacity_ = capacity;
    }
    void resize(std::size_t size) {
        if (size > capacity_) [[unlikely]]
            reserve(std::max(size, 2 * capacity_));
        size_ = size;
    }
    void clear() { size_ = 0; }
    void push_back(T value) {
        resize(size_ + 1);
        back() = value;
    }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* data() { return static_cast<T*>(memory_.get()); }
    const T* data() const { return static_cast<const T*>(memory_.get()); }
    T* begin() { return data(); }
    const T* begin() const { return data(); }
    T* end() { return data() + size_; }
    const T* end() const { return data() + size_; }
    T& back() { return (*this)[size_ - 1]; }

    /// Through a span, which checks the index in a build with the library's assertions.
    T& operator[](std::size_t index) { return std::span(data(), size_)[index]; }
    const T& operator[](std::size_t index) const { return std::span(data(), size_)[index]; }

private:
    RawMemory memory_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace laige
