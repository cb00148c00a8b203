#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "frame/placement.hpp"
#include "world/art_tables.hpp"

namespace laige {

/// Whom a quad belongs to, for picking and batching.
struct Owner {
    std::uint64_t id = 0;  ///< A tilemap's or an object's index, or the game's id.
    std::int16_t x = 0;    ///< The cell and its height.
    std::int16_t y = 0;
    std::int16_t height = 0;
    std::optional<Hit::Kind> kind{};  ///< None for scenery, which cannot be picked.
    MaterialId material = none<MaterialId>;
    std::uint32_t ordinal = 0;  ///< Among the frame's declared sprites.
};

/// What some quad of a group has. Later steps skip their work for what none has.
struct Traits {
    static constexpr std::uint32_t not_card = 1;
    static constexpr std::uint32_t transformed = 2;  ///< Rotated or scaled; a flip does not count.
    static constexpr std::uint32_t material = 4;
    static constexpr std::uint32_t sunken = 8;  ///< Below height 0.

    TextureSet textures = 0;
    std::uint32_t flags = 0;
    float reach = 0;  ///< The most pixels that any goes sideways from its position.

    static std::uint32_t flags_of(const Instance& instance) {
        const bool natural =
            instance.rotation == 0 && std::abs(instance.scale_x) == 1 && std::abs(instance.scale_y) == 1;
        return (instance.shape() != Shape::card ? not_card : 0) | (natural ? 0 : transformed) |
               (instance.z < 0 ? sunken : 0);
    }

    bool has(std::uint32_t any) const { return (flags & any) != 0; }

    void include(const Traits& other) {
        textures |= other.textures;
        flags |= other.flags;
        reach = std::max(reach, other.reach);
    }
};

/// The quads that a view shows, in the order of their declaration.
class QuadPool {
public:
    enum class Mode : std::uint8_t { keep, measure };

    QuadPool(const Projection& projection, const ArtTables& art, Mode mode)
        : projection_(projection), art_(art), mode_(mode) {}

    void reserve(std::size_t quads);

    /// `view` is in pixels from `anchor`.
    void reset(glm::ivec2 anchor, const PixelBox& view);

    /// Whether the quad is in view. It may draw `margin` texels round its frame.
    bool add(const Instance& instance, DepthKey key, const Owner& owner, float margin = 0);

    /// For an instance whose frame is not one of the pack's; its frame index must be 0.
    void add(Instance instance, const FrameView& frame, DepthKey key, const Owner& owner, float margin = 0);

    /// For a quad that is known to be near the view.
    void push(const Instance& instance, DepthKey key, const Owner& owner) {
        instances.push_back(instance);
        keys.push_back(key);
        owners.push_back(owner);
    }

    /// `other` must have no extra frames.
    void append(const QuadPool& other);
    void truncate(std::size_t quads, std::size_t extras);
    void drop_first(std::size_t quads);

    const FrameView& frame_of(const Instance& instance) const {
        const std::size_t index = instance.frame();
        return index < art_.frames().size() ? art_.frames()[index] : extra_frames[index - art_.frames().size()];
    }

    glm::ivec2 anchor() const { return anchor_; }
    const PixelBox& view() const { return view_; }
    bool measures() const { return mode_ == Mode::measure; }
    std::size_t size() const { return instances.size(); }

    /// The box round all that was added, when measuring.
    std::optional<PixelBox> extent;
    Traits traits;  ///< Of all that was added since they were last taken.
    std::vector<Instance> instances;
    std::vector<DepthKey> keys;
    std::vector<Owner> owners;
    std::vector<FrameView> extra_frames;

private:
    Projection projection_;
    const ArtTables& art_;
    Mode mode_;
    glm::ivec2 anchor_{};
    PixelBox view_;
};

}  // namespace laige
