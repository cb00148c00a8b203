#pragma once

#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "support/ray_cast.hpp"

// The true light of a model, by rays from each point to each light. They use none of laige's casters or maps.
namespace laige::test {

struct Lights {
    Colour ambient{40, 48, 64};
    Sun sun{};
    std::vector<Lamp> lamps{};
};

/// As a scene has them.
std::string sections_of(const Lights& lights);

/// Whether no ground and no box of the model is between two points.
bool is_clear(const Model& model, glm::dvec3 from, glm::dvec3 to);

/// Compares some thousands of pixels, away from edges. Each must have a light that is true within a quarter of a tile.
/// It also fails if hardly any of them is surely in a shadow, or surely out of one.
testing::AssertionResult is_truly_lit(const Image& got, const Model& model, const Lights& lights, const Camera& camera,
                                      const Workspace& workspace);

}  // namespace laige::test
