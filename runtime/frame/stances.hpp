#pragma once

#include <optional>
#include <span>
#include <vector>

#include "frame/building_index.hpp"
#include "frame/skyline.hpp"

namespace laige {

/// Finds how cards stand among the solid things round them: how far each side runs forward before it meets one, and on
/// what slope the feet lie.
class Stances {
public:
    Stances(SceneState& world, Skyline& skyline, SpriteList& sprites, const Viewpoint& view, std::size_t most_sprites);

    /// Call it once the frame has all its sprites.
    void begin();

    /// Gives each card that needs one a part with its stance.
    void stand(std::span<Instance> cards, int layer);

    /// Gives such a part for one quad of any shape. A card that has sunk a little into a slope moves up its view ray.
    std::optional<FramePart> stand(Instance& quad, int layer);

private:
    /// The space that one side of a card sweeps.
    struct Side;

    float half_width_of(const Instance& card) const;
    /// Fills in `card_widths_` and `nearby_`.
    void look_round(std::span<const Instance> cards);
    std::optional<FramePart> measure(Instance& card, int layer, float half_width, Skyline::Nearby nearby);
    bool is_in_layer(std::uint32_t tilemap, int layer, const Instance& sample) const;
    void stop_at_cliffs(Side& side, int layer);
    void stop_at_tiles(Side& side, int layer) const;
    glm::ivec2 settle_on_slope(Instance& card, glm::dvec3 at, int layer);

    SceneState& world_;
    Skyline& skyline_;
    SpriteList& sprites_;
    const Viewpoint& view_;
    BuildingIndex buildings_;
    std::vector<float> half_widths_;             ///< By frame.
    Skyline::ForEachCard<float> card_widths_{};  ///< Halved.
    Skyline::ForEachCard<Skyline::Nearby> nearby_{};

    // Of the current frame.
    bool has_terrain_ = false;
    bool has_sprites_ = false;
    glm::ivec2 nearer_{};
    glm::vec2
        tiles_per_pixel_{};  ///< Along x and y towards the camera, for a pixel to the side; 0 if cards do not fold.
};

}  // namespace laige
