#include "laige/draw_list.hpp"

#include "frame/geometry.hpp"
#include "world/solids.hpp"

namespace laige {

FrameView FrameView::of(const FrameRecord& frame) {
    return {{frame.x, frame.y},
            {frame.width, frame.height},
            glm::vec2(frame.trim_x, frame.trim_y) - glm::vec2(frame.pivot_x, frame.pivot_y),
            frame.footprint,
            frame.texture,
            frame.page};
}

glm::dvec2 DrawList::view_origin() const {
    return projection.to_pixels({camera.center - glm::dvec2(anchor), 0}) -
           glm::dvec2(camera.viewport) / (2 * camera.zoom);
}

DrawList DrawList::on_screen() const {
    DrawList screen = *this;
    screen.projection = screen_projection();
    screen.camera = {glm::dvec2(camera.viewport) / 2.0, 1, camera.viewport};
    screen.anchor = {};
    return screen;
}

FrameView FrameView::of(const PackTables& tables, const FramePart& part) {
    FrameView frame = of(tables.frames[part.frame]);
    frame.position += part.start;
    frame.corner += part.start;
    frame.size = part.size;
    frame.stance = part.stance;
    return frame;
}

FrameView DrawList::frame_of(const Instance& instance) const {
    const std::size_t baked = tables->frames.size();
    return instance.frame() < baked ? FrameView::of(tables->frames[instance.frame()])
                                    : FrameView::of(*tables, parts[instance.frame() - baked]);
}

glm::dvec3 DrawList::position_of(const Instance& instance) const {
    const glm::dvec2 from = instance.has(Instance::absolute) ? glm::ivec2(0) : anchor;
    return {from.x + instance.x, from.y + instance.y, instance.z};
}

std::vector<SolidBox> DrawList::boxes_of(const Instance& instance) const {
    const std::size_t baked = tables->frames.size();
    const std::uint32_t frame = instance.frame() < baked ? instance.frame() : parts[instance.frame() - baked].frame;
    const PictureBoxes own(*tables, frame, {instance.scale_x, instance.scale_y}, projection);
    std::vector<SolidBox> boxes(own.size());
    for (std::size_t index = 0; index < boxes.size(); ++index) boxes[index] = own[index];
    return boxes;
}

std::array<QuadCorner, 4> DrawList::corners_of(const Instance& instance) const {
    const DrawList view = instance.is_on_screen() ? on_screen() : *this;
    const Placement placement = place(view.projection, view.anchor, instance, frame_of(instance));
    std::array<QuadCorner, 4> corners;
    for (int index = 0; QuadCorner & corner : corners) {
        const glm::dvec2 texel = placement.outline(index);
        corner = {(placement.pixel_of(texel) - view.view_origin()) * view.camera.zoom, texel};
        ++index;
    }
    return corners;
}

}  // namespace laige
