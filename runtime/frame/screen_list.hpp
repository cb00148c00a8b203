#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "frame/sprite_list.hpp"

namespace laige {

/// The quads that a frame draws over the world, in the order in which they came. Past its capacity the oldest go.
class ScreenList {
public:
    struct Quad {
        Instance instance;  ///< Its frame is one of the pack's, until `number_parts`.
        std::optional<FramePart> part;
        MaterialId material;
    };

    ScreenList(const SceneState& world, const Viewpoint& view, std::size_t capacity)
        : world_(world), view_(view), capacity_(capacity) {
        quads_.reserve(capacity);
    }

    void clear() {
        quads_.clear();
        offered_ = invalid_ = 0;
    }

    /// The whole pixel at that offset from the viewport's corner, or from a point of the world. NaN without a camera.
    glm::dvec2 pixel_of(glm::vec2 offset, const std::optional<glm::vec3>& pin, glm::vec3 motion) const;

    /// Whether it is null or one of the pack's.
    bool accepts(MaterialId material) const { return index_of(material) + 1 <= world_.tables.materials.size(); }

    /// Keeps it if it is in view.
    void add(const Quad& quad);
    void count_invalid() { ++invalid_; }

    /// Puts the quads' parts among those of the frame's sprites.
    void number_parts(SpriteList& sprites) {
        for (Quad& quad : quads_) {
            if (quad.part)
                quad.instance.bits = (quad.instance.bits & ~Instance::frame_mask) | sprites.add_part(*quad.part);
        }
    }

    std::size_t size() const { return quads_.size(); }
    const Quad& operator[](std::size_t index) const { return quads_[(offered_ + index) % quads_.size()]; }
    std::size_t dropped() const { return offered_ - quads_.size(); }
    std::size_t invalid() const { return invalid_; }

private:
    const SceneState& world_;
    const Viewpoint& view_;
    std::size_t capacity_;
    RawVector<Quad> quads_;    ///< A ring, once it is full.
    std::size_t offered_ = 0;  ///< Of those in view.
    std::size_t invalid_ = 0;
};

}  // namespace laige
