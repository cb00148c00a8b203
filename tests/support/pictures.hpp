#pragma once

#include <ostream>
#include <span>

#include <gtest/gtest.h>

#include "laige/laige.hpp"
#include "support/comparisons.hpp"
#include "support/context.hpp"
#include "support/workspace.hpp"

namespace laige {

std::ostream& operator<<(std::ostream& out, Colour colour);

}  // namespace laige

namespace laige::test {

/// Builds the frame and draws it with real OpenGL. The picture has straight alpha.
Image draw(const World& world, Frame& frame);
Image draw(World& world, const Camera& camera, std::span<const Sprite> sprites = {});

/// The same with a renderer that lasts, and so may keep things from earlier frames.
Image draw(Renderer& renderer, Frame& frame);

Renderer renderer_for(const Pack& pack);

}  // namespace laige::test
