#include "crowd.hpp"

#include <random>

#include "failure.hpp"

namespace laige::cli {

Sheets find_sheets(const World& world, const std::string& stem) {
    Sheets sheets{};
    for (int sheet = 0; sheet < sheet_count; ++sheet)
        sheets[sheet] = require(world.sprite(stem + std::to_string(sheet)));
    return sheets;
}

Crowd::Crowd(std::size_t count, glm::vec2 center, float side) : corner_(center - side / 2), side_(side) {
    std::mt19937 random(1);
    const auto share = [&] { return static_cast<float>(random() >> 8) / (1 << 24); };
    for (std::size_t i = 0; i < count; ++i) {
        walkers_.push_back({{corner_.x + share() * side, corner_.y + share() * side, 0},
                            {share() / 16 - 1.0F / 32, share() / 16 - 1.0F / 32},
                            -static_cast<std::int32_t>(random() % 1000),
                            static_cast<std::uint32_t>(random() % sheet_count),
                            random() % 4 == 0 ? Blend::additive : Blend::alpha});
    }
}

void Crowd::step() {
    for (Walker& walker : walkers_) {
        for (int axis = 0; axis < 2; ++axis) {
            const float next = walker.at[axis] + walker.velocity[axis] - corner_[axis];
            if (next < 0 || next >= side_) walker.velocity[axis] *= -1;
            walker.at[axis] += walker.velocity[axis];
        }
    }
}

void Crowd::stand_on(const std::function<double(glm::vec2)>& ground_height) {
    for (Walker& walker : walkers_) walker.at.z = static_cast<float>(ground_height(walker.at));
}

}  // namespace laige::cli
