#include "frame/screen_list.hpp"

#include <limits>

#include "frame/frame_state.hpp"
#include "frame/geometry.hpp"

namespace laige {

glm::dvec2 ScreenList::pixel_of(glm::vec2 offset, const std::optional<glm::vec3>& pin, glm::vec3 motion) const {
    if (!view_.camera) return glm::dvec2(std::numeric_limits<double>::quiet_NaN());
    const auto whole = [](glm::dvec2 pixel) { return glm::floor(pixel + (0.5 - rounding_bias)); };
    if (!pin) return whole(offset);
    // As the sprite that it belongs to is placed, so that the two never shake against each other.
    Camera camera = *view_.camera;
    const bool rounds = camera.unrounded_center && motion != glm::vec3(0);
    if (rounds) camera.center = camera.unrounded_center.value_or(camera.center);
    const glm::dvec3 point = glm::dvec3(*pin) - glm::dvec3(motion) * (1 - view_.alpha);
    const glm::dvec2 pixel = View(world_.projection, camera).world_to_screen(point);
    const glm::dvec2 middle = glm::dvec2(camera.viewport) / 2.0;
    return whole(rounds ? middle + whole(pixel - middle) : pixel) + whole(offset);
}

void ScreenList::add(const Quad& quad) {
    const Instance& instance = quad.instance;
    if (!view_.camera || instance.scale_x * instance.scale_y == 0) return;
    const double margin =
        quad.material == none<MaterialId> ? 0 : world_.tables.materials[index_of(quad.material)].margin;
    const Placement placement =
        place(screen_projection(), {}, instance, FrameView::of(world_.tables.frames[instance.frame()]));
    if (!placement.box(margin).overlaps({{}, view_.camera->viewport})) return;
    if (quads_.size() < capacity_) {
        quads_.push_back(quad);
    } else if (capacity_ > 0) {
        quads_[offered_ % capacity_] = quad;
    }
    ++offered_;
}

void Frame::add_on_screen(const ScreenSprite& sprite) {
    const SceneState& world = state_->world;
    ScreenList& screen = state_->screen;
    const auto cel = world.art.cel_of({.sprite = sprite.sprite,
                                       .frame = sprite.frame,
                                       .clip = sprite.clip,
                                       .started = sprite.started,
                                       .direction = sprite.direction},
                                      state_->view.tick);
    if (!cel || !screen.accepts(sprite.material)) {
        screen.count_invalid();
        return;
    }
    const FrameRecord& frame = world.tables.frames[cel->frame()];
    const auto part = sprite.part ? part_of(frame, cel->frame(), *sprite.part) : std::nullopt;
    if (sprite.part && !part) return;

    const bool mirrored = sprite.flip_x != ((cel->bits & SpriteArt::Cel::mirrored) != 0);
    const glm::vec2 scale = sprite.scale * glm::vec2(mirrored ? -1 : 1, sprite.flip_y ? -1 : 1);
    // At a whole scale its texels go on whole pixels, even if its pivot is between them.
    const glm::vec2 between = glm::fract(glm::vec2(frame.pivot_x, frame.pivot_y) * scale);
    const glm::vec2 at = glm::vec2(screen.pixel_of(sprite.at, sprite.pin, sprite.motion)) +
                         glm::mix(glm::vec2(0), between, glm::equal(scale, glm::floor(scale)));
    screen.add({{at.x, at.y, 0, sprite.rotation, scale.x, scale.y, sprite.tint,
                 Instance::screen_bits_of(cel->frame(), sprite.blend)},
                part,
                sprite.material});
}

}  // namespace laige
