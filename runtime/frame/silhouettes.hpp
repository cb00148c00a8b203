#pragma once

#include <optional>

#include "frame/quad_stream.hpp"

namespace laige {

struct Silhouettes {
    QuadStream::Stretch cards;
    std::optional<PixelBox> overlap{};  ///< Round all that a later card may cover of them, in pixels from the anchor.
};

/// Lays out again, in their order, those of the cards that have a silhouette and those that may cover one.
Silhouettes gather_silhouettes(const SceneState& world, const Viewpoint& view, const SpriteList& sprites,
                               const QuadStream::Stretch& cards, QuadStream& stream);

}  // namespace laige
