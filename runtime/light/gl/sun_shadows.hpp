#pragma once

#include "gl/render_target.hpp"
#include "light/frame_lights.hpp"
#include "light/gl/shadow_painter.hpp"

namespace laige {

/// The sun's shadow map. It is of the ground at one level, and its texels are fixed there, so shadows keep still as the
/// camera moves. It is drawn again only when the sun, a caster or the part of the ground that it needs has changed.
class SunShadows {
public:
    explicit SunShadows(GlObjects& objects) : map_(objects, RenderTarget::Holds::depth), mesh_(objects) {}

    /// Binds the map on the active unit.
    void bind() { map_.bind(); }

    /// Draws the map again if it is stale. It must be bound.
    Result<> update(const DrawList& list, const FrameLights& light, ShadowPainter& painter, RenderStats& stats);

    /// Scales and moves a point of the ground at height 0, from the anchor, to the map's coordinates.
    glm::vec4 to_map(glm::ivec2 anchor) const;
    glm::dvec2 tiles_per_texel() const { return drawn_.tiles_per_texel; }

private:
    /// Where the map lies.
    struct Window {
        glm::dvec2 towards{};  ///< Tiles for each step up.
        double level = 0;
        glm::dvec2 tiles_per_texel{1};
        glm::dvec2 corner{};
        glm::ivec2 size{};  ///< In texels.

        friend bool operator==(const Window&, const Window&) = default;
    };

    static Window window_for(const DrawList& list, const FrameLights& light);
    bool update_mesh(const FrameLights& light, RenderStats& stats);

    RenderTarget map_;
    Window drawn_;
    CasterMesh mesh_;
    glm::dvec2 mesh_origin_{};
    std::uint64_t mesh_hash_ = 0;
};

}  // namespace laige
