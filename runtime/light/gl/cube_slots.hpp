#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "light/frame_lights.hpp"

namespace laige {

/// Where in one texture the lamps' shadow cubes are. A cube's six faces lie three by two, on a shelf of its own size.
/// One stays for as long as there is room, so a lamp that has not changed need not be drawn again.
class CubeSlots {
public:
    static constexpr int least_side = 32;
    static constexpr int longest_side = 512;
    static constexpr glm::ivec2 room{6 * longest_side, 4096};

    struct Slot {
        glm::ivec2 corner{};
        int side = 0;  ///< Of a face, in texels.
        std::uint64_t hash = 0;
        std::uint64_t used_in = 0;  ///< The last frame.
        bool is_drawn = false;
    };

    /// Gives each lamp that casts shadows a slot.
    void assign(std::span<const PlacedLamp> lamps);

    /// `lamp` is an index into the last `assign`'s lamps. Null if it casts no shadows.
    Slot* slot_of(std::size_t lamp) { return of_lamp_[lamp] == no_index ? nullptr : &slots_[of_lamp_[lamp]]; }

    int rows_used() const { return rows_; }
    void forget_drawings();

private:
    bool try_to_assign(std::span<const PlacedLamp> lamps, int longest);
    std::uint32_t find_kept(std::uint64_t hash, int side, std::uint32_t likely) const;
    std::uint32_t find_free(int side);

    std::vector<Slot> slots_;
    std::vector<std::uint32_t> of_lamp_;
    int rows_ = 0;
    std::uint64_t frame_ = 0;
};

}  // namespace laige
