#pragma once

#include "frame/quad_stream.hpp"

namespace laige {

/// Lays out again, in their order, those of the cards that have a silhouette and those that may cover one.
QuadStream::Stretch gather_silhouettes(const SceneState& world, const Viewpoint& view, const SpriteList& sprites,
                                       const QuadStream::Stretch& cards, QuadStream& stream);

}  // namespace laige
