// The whole game, but for its window.
#pragma once

#include <algorithm>
#include <cmath>

#include <laige/laige.hpp>

#include "sky.hpp"

namespace inn {

class Visit {
public:
    explicit Visit(const laige::Pack& pack) : world_(laige::World::create(pack).value()) {}

    laige::World& world() { return world_; }
    glm::vec3 hero() const { return hero_.at; }
    Sky sky() const { return sky_at(hour_); }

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
        pass_time();
    }

    /// The next hours go by in a second.
    void wait() { hours_to_skip_ += hours_in_a_wait; }

    void turn(int quarters) { world_.camera().set_turn(world_.camera().settings().turn + quarters); }

    laige::Frame& compose(glm::ivec2 viewport, double alpha) {
        laige::Camera camera = world_.camera().view(viewport, alpha);
        // The storey above goes, until the hero's head is up through its floor.
        const float cut = hero_.at.z + hero_height < upper_floor ? upper_floor : roof;
        if (roof_opacity_ < 1) camera.cut = {cut, laige::CellRect{{6, 5}, {8, 7}}, roof_opacity_};
        laige::Frame& frame = world_.begin_frame(camera, alpha);
        frame.add(hero_);
        if (is_dark()) add_lantern(frame, alpha);
        return frame;
    }

private:
    static constexpr float speed = 0.04F;
    static constexpr float fade_rate = 0.05F;
    static constexpr float longest_step = 0.6F;
    static constexpr float hero_height = 1.8F;
    static constexpr float upper_floor = 6;
    static constexpr float roof = 9;
    static constexpr float hours_in_a_tick = hours_in_a_day / (4 * 60 * 60);  // A day takes four minutes.
    static constexpr float hours_in_a_wait = 3;

    laige::Object object(const char* name) { return world_.objects().get(world_.objects().find(name).value()).value(); }

    bool is_indoors() const {
        const glm::vec2 within = glm::vec2(hero_.at - indoors_.at) / indoors_.size;
        return std::min(within.x, within.y) > 0 && std::max(within.x, within.y) < 1;
    }

    bool is_dark() const { return hour_ < 6 || hour_ > 19; }

    void pass_time() {
        const float skipped = std::min(hours_to_skip_, hours_in_a_wait / 60);
        hours_to_skip_ -= skipped;
        hour_ = std::fmod(hour_ + hours_in_a_tick + skipped, hours_in_a_day);
        const Sky now = sky();
        world_.lighting().set_ambient(now.ambient);
        laige::or_throw(world_.lighting().set_sun(now.sun));
        laige::Parallax stars = world_.definition(stars_).value();
        stars.tint.a = static_cast<std::uint8_t>(std::clamp(384 - 3 * now.ambient.g, 0, 255));
        laige::or_throw(world_.replace(stars_, stars));
    }

    /// The light is at the hero's own place, so that it never reaches through a wall that the hero is against.
    void add_lantern(laige::Frame& frame, double alpha) const {
        const glm::vec2 ahead = hero_.direction / std::hypot(hero_.direction.x, hero_.direction.y);
        const glm::vec3 hand(0.08F * ahead + 0.14F * glm::vec2(ahead.y, -ahead.x), 0.6F);
        frame.add({.sprite = lantern_, .at = hero_.at + hand, .motion = hero_.motion});
        const glm::vec3 feet = hero_.at - hero_.motion * static_cast<float>(1 - alpha);
        frame.add_lamp({.at = feet + glm::vec3(0, 0, 1.1F),
                        .radius = 5,
                        .colour = {255, 160, 40},
                        .intensity = 1.4F,
                        .flicker = 0.1F});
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
    laige::SpriteId lantern_ = world_.sprite("lantern").value();
    laige::ParallaxId stars_ = world_.parallax("stars").value();
    float roof_opacity_ = 1;
    float hour_ = first_hour;
    float hours_to_skip_ = 0;
};

}  // namespace inn
