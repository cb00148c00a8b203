#pragma once

#include <cstdint>
#include <span>

#include "laige/cells.hpp"
#include "laige/definitions.hpp"
#include "laige/error.hpp"
#include "laige/pack.hpp"

namespace laige {

class WorldLight;

/// A handle on a world's light and fog, which lasts as long as the world. Neither is an edit, so neither is saved with
/// those. A refused call changes nothing. Change the fog before adding a frame's sprites, which it hides as they come.
class Lighting {
public:
    /// What reaches everywhere. Light only darkens, so under white the sun and the lamps add nothing.
    Colour ambient() const;
    void set_ambient(Colour colour);

    Sun sun() const;
    [[nodiscard]] Result<> set_sun(const Sun& sun);

    /// Gives every cell of the world that level. With `fog_seen` there is no fog.
    void fill_fog(std::uint8_t level);

    /// Lowers every cell that is above that level to it. With `fog_remembered`, what was seen is remembered.
    void limit_fog(std::uint8_t level);

    /// The cells written since `fill_fog` must fit a square of `max_fog_side`. These allocate when their box grows.
    /// `levels` has one for each of the rectangle's cells, row by row, or one for all.
    [[nodiscard]] Result<> write_fog(CellRect rect, std::span<const std::uint8_t> levels);
    [[nodiscard]] Result<> set_fog(std::span<const glm::ivec2> cells, std::uint8_t level);

    [[nodiscard]] Result<> read_fog(CellRect rect, std::span<std::uint8_t> levels) const;
    std::uint8_t fog_at(glm::ivec2 cell) const;

    /// The box round the cells written since `fill_fog`. All others have one level.
    CellRect fog_area() const;

private:
    friend class World;

    explicit Lighting(WorldLight& light) : light_(&light) {}

    WorldLight* light_;
};

/// The same pack, whose worlds start with their scenes' light. A game links the code for light only if it calls this,
/// `World::lighting` or `Frame::add_lamp`. `laige_add_pack` calls it for a pack that has any light.
Pack with_light(Pack pack);

}  // namespace laige
