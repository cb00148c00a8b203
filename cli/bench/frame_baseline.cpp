#include "frame_baseline.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace laige::cli {

/// The sheets have eight directions, of eight frames with one duration.
std::uint32_t FrameBaseline::frame_of(SpriteId sprite, glm::vec2 direction, std::int64_t elapsed) const {
    constexpr std::array<std::uint32_t, 9> by_signs{5, 6, 7, 4, 0, 0, 3, 2, 1};
    const float least = 0.414F * std::max(std::abs(direction.x), std::abs(direction.y));
    const auto sign = [&](float part) { return 1 + static_cast<int>(part > least) - static_cast<int>(part < -least); };
    const ClipRecord& clip = tables_.clips[index_of(tables_.sprites[index_of(sprite)].default_clip)];
    const Range steps = tables_.tracks[clip.tracks.first + by_signs[3 * sign(direction.y) + sign(direction.x)]].steps;
    const auto duration = static_cast<std::uint32_t>(tables_.steps[steps.first].end / moments_per_tick);
    return tables_.steps[steps.first + static_cast<std::uint32_t>(elapsed) / duration % 8].shows;
}

std::span<const FrameBaseline::Vertex> FrameBaseline::build(const Crowd& crowd, const Particles& particles,
                                                            const Camera& camera, std::int64_t tick, float alpha) {
    const auto zoom = static_cast<float>(camera.zoom);
    const glm::vec2 axis_x = projection_.axis_x() * camera.zoom;
    const glm::vec2 axis_y = projection_.axis_y() * camera.zoom;
    const auto step = static_cast<float>(projection_.step() * camera.zoom);
    const glm::vec2 origin = View(projection_, camera).world_to_screen({0, 0, 0});
    const glm::vec2 low(-64 * zoom);
    const glm::vec2 high = glm::vec2(camera.viewport) - low;
    items_.clear();
    keys_.clear();
    const auto add = [&](glm::vec3 at, float scale, std::uint32_t frame, Colour colour) {
        const glm::vec2 screen = origin + axis_x * at.x + axis_y * at.y - glm::vec2(0, step * at.z);
        if (screen.x < low.x || screen.y < low.y || screen.x > high.x || screen.y > high.y) return;
        keys_.push_back(depth_key(at.x, at.y, 0, 0));
        items_.push_back({{screen, at.z}, scale * zoom, frame, colour});
    };
    for (const Walker& walker : crowd.walkers()) {
        const Colour colour{255, 255, 255, walker.blend == Blend::additive ? std::uint8_t{0} : std::uint8_t{255}};
        add(walker.at - glm::vec3(walker.velocity, 0) * (1 - alpha), 1,
            frame_of(sheets_[walker.sheet], walker.velocity, tick - walker.started), colour);
    }
    for (std::size_t index = 0; index < particles.size(); ++index) {
        const Particle particle = particles[index];
        add(particle.at - particle.velocity * (1.0 - alpha), static_cast<float>(particle.size),
            frame_of(sheets_.front(), {1, 0}, particle.age), particle.tint);
    }

    sorts_.resize(keys_.size());
    const auto order = sort_ == Sort::radix ? sorts_.radix_4x8(keys_) : sorts_.std_stable_sort(keys_);
    vertices_.resize(4 * order.size());
    Vertex* out = vertices_.data();
    for (const std::uint32_t index : order) {
        const Item& item = items_[index];
        const FrameView& frame = frames_[item.frame];
        for (const glm::vec2 unit : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1, 1)})
            *out++ = {item.screen + glm::vec3((frame.corner + unit * frame.size) * item.scale, 0),
                      frame.position + unit * frame.size, item.colour};
    }
    return vertices_;
}

}  // namespace laige::cli
