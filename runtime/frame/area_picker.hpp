#pragma once

#include <array>
#include <vector>

#include "frame/picker.hpp"

namespace laige {

/// Finds all that has a pickable texel in a rectangle of the screen, whatever is drawn over it.
class AreaPicker {
public:
    /// `area` runs between the middles of pixels. The hits are appended.
    AreaPicker(PickSource& source, const PixelBox& area, std::vector<Hit>& hits);

    void add_tiles(const TilemapInView& map);
    /// Those of the sprite list from `first` up to `end`.
    void add_sprites(SpriteKinds kinds, std::size_t first, std::size_t end);

private:
    /// `inside` says that the whole quad is known to be in the area.
    bool reaches_area(const Instance& quad, bool inside);
    bool has_texel_in_area(const Instance& quad, const FrameView& frame) const;

    PickSource& source_;
    PixelBox screen_area_;
    PixelBox area_;  ///< In pixels from the anchor.
    std::vector<Hit>& hits_;
    /// A cache of frames whose middle texel can be picked, each as its index plus one. Many sprites share a few frames.
    std::array<std::uint32_t, 1024> seen_in_the_middle_{};
};

}  // namespace laige
