// The whole game, but for its window.
#pragma once

#include <algorithm>
#include <cmath>

#include <laige/laige.hpp>

namespace inn {

class Visit {
public:
    explicit Visit(const laige::Pack& pack) : world_(laige::World::create(pack).value()) {}

    laige::World& world() { return world_; }
    glm::vec3 hero() const { return hero_.at; }

    /// `way` is the direction to walk in, on the screen, or zero.
    void tick(glm::dvec2 way) {
        world_.tick();
        const glm::vec3 before = hero_.at;
        if (way != glm::dvec2(0)) {
            hero_.direction = world_.projection().at_turn(world_.camera().settings().turn).to_ground(way);
            const glm::vec2 stride = hero_.direction * (speed / std::hypot(hero_.direction.x, hero_.direction.y));
            // One axis at a time, so that the hero slides along a wall.
            walk({stride.x, 0});
            walk({0, stride.y});
        }
        hero_.motion = hero_.at - before;
        hero_.clip = hero_.at == before ? standing_ : laige::none<laige::ClipId>;
        world_.camera().follow(hero_.at);
        roof_opacity_ = std::clamp(roof_opacity_ + (is_indoors() ? -fade_rate : fade_rate), 0.0F, 1.0F);
    }

    void turn(int quarters) { world_.camera().set_turn(world_.camera().settings().turn + quarters); }

    laige::Frame& compose(glm::ivec2 viewport, double alpha) {
        laige::Camera camera = world_.camera().view(viewport, alpha);
        // The storey above goes, until the hero's head is up through its floor.
        const float cut = hero_.at.z + hero_height < upper_floor ? upper_floor : roof;
        if (roof_opacity_ < 1) camera.cut = {cut, laige::CellRect{{6, 5}, {8, 7}}, roof_opacity_};
        laige::Frame& frame = world_.begin_frame(camera, alpha);
        frame.add(hero_);
        return frame;
    }

private:
    static constexpr float speed = 0.04F;
    static constexpr float fade_rate = 0.05F;
    static constexpr float longest_step = 0.6F;
    static constexpr float hero_height = 1.8F;
    static constexpr float upper_floor = 6;
    static constexpr float roof = 9;

    laige::Object object(const char* name) { return world_.objects().get(world_.objects().find(name).value()).value(); }

    bool is_indoors() const {
        const glm::vec2 within = glm::vec2(hero_.at - indoors_.at) / indoors_.size;
        return std::min(within.x, within.y) > 0 && std::max(within.x, within.y) < 1;
    }

    /// Hills, floors and stairs are all one question.
    void walk(glm::vec2 stride) {
        if (stride == glm::vec2(0)) return;
        const glm::vec3 knee = hero_.at + glm::vec3(stride, longest_step);
        const auto floor = world_.surface_height(knee).value();
        if (!floor || *floor < hero_.at.z - longest_step) return;
        // In short probes, since a fence is thinner than the hero.
        for (int probe = 0; probe < 4; ++probe) {
            const glm::vec2 reach = stride * (speed * static_cast<float>(probe) / std::abs(stride.x + stride.y));
            if (world_.is_solid(knee + glm::vec3(reach, 0), hero_height - longest_step).value()) return;
        }
        hero_.at = {knee.x, knee.y, *floor};
    }

    laige::World world_;
    laige::Object indoors_ = object("indoors");
    laige::Sprite hero_{
        .sprite = world_.sprite("hero").value(), .at = object("start").at, .silhouette = {64, 192, 255, 160}};
    laige::ClipId standing_ = world_.pack().clip(hero_.sprite, "stand").value();
    float roof_opacity_ = 1;
};

}  // namespace inn
