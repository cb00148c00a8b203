// The calls by which a game reaches light, and so links it.
#include "laige/lighting.hpp"

#include "light/world_light.hpp"
#include "world/world_state.hpp"

namespace laige {

Lighting World::lighting() {
    Frame::State& frame = *state_->frame.state_;
    return Lighting(WorldLight::of(*state_, frame.view, frame.max_lamps));
}

void Frame::add_lamp(const Lamp& lamp) {
    WorldLight::of(state_->world, state_->view, state_->max_lamps).declare(lamp);
}

Pack with_light(Pack pack) {
    pack.start_light_ = [](World& world) { world.lighting(); };
    return pack;
}

Colour Lighting::ambient() const {
    return light_->ambient;
}

void Lighting::set_ambient(Colour colour) {
    light_->ambient = colour;
}

Sun Lighting::sun() const {
    return light_->sun;
}

Result<> Lighting::set_sun(const Sun& sun) {
    return check(sun).map([&] { light_->sun = sun; });
}

void Lighting::fill_fog(std::uint8_t level) {
    light_->fog.fill(level);
}

void Lighting::limit_fog(std::uint8_t level) {
    light_->fog.limit(level);
}

Result<> Lighting::write_fog(CellRect rect, std::span<const std::uint8_t> levels) {
    return light_->fog.write(rect, levels);
}

Result<> Lighting::set_fog(std::span<const glm::ivec2> cells, std::uint8_t level) {
    return light_->fog.set(cells, level);
}

Result<> Lighting::read_fog(CellRect rect, std::span<std::uint8_t> levels) const {
    return light_->fog.read(rect, levels);
}

std::uint8_t Lighting::fog_at(glm::ivec2 cell) const {
    return light_->fog.at(cell);
}

CellRect Lighting::fog_area() const {
    return light_->fog.written();
}

}  // namespace laige
