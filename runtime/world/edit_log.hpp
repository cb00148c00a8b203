#pragma once

#include <array>
#include <cstdint>

#include <glm/vec2.hpp>

namespace laige {

/// The cells of the latest edits, numbered from the world's first.
class EditLog {
public:
    struct Entry {
        std::uint32_t tilemap = 0;
        glm::ivec2 cell{};
    };

    void record(const Entry& entry) { entries_[count_++ % entries_.size()] = entry; }
    std::uint64_t count() const { return count_; }

    /// Whether all edits from that number on are still here.
    bool remembers(std::uint64_t number) const { return count_ - number <= entries_.size(); }
    const Entry& operator[](std::uint64_t number) const { return entries_[number % entries_.size()]; }

private:
    std::array<Entry, 1024> entries_{};
    std::uint64_t count_ = 0;
};

}  // namespace laige
