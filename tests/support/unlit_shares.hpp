#pragma once

#include <algorithm>
#include <vector>

#include "support/workspace.hpp"

namespace laige::test {

/// Reads a pack's frames and their masks as docs/pack-format.md says. Places are in the artist's picture.
class UnlitShares {
public:
    explicit UnlitShares(Pack pack) : pack_(std::move(pack)) {}

    Colour texel(std::uint32_t index, glm::ivec2 at) const {
        const FrameRecord& frame = pack_.tables().frames.at(index);
        at -= glm::ivec2(frame.trim_x, frame.trim_y);
        if (at.x < 0 || at.y < 0 || at.x >= frame.width || at.y >= frame.height) return transparent;
        const TextureRecord& texture = pack_.tables().textures[frame.texture];
        std::vector<std::uint8_t> page(texture.page_texels() * 4);
        must(pack_.decode_page(texture, frame.page, page));
        const std::uint8_t* first = &page[4 * (std::size_t{texture.width} * (frame.y + at.y) + frame.x + at.x)];
        return {first[0], first[1], first[2], first[3]};
    }

    /// From 0 to 255.
    int at(std::uint32_t frame, glm::ivec2 pixel) const {
        const auto& unlit = pack_.tables().unlit;
        const auto record = std::ranges::find(unlit, frame, &UnlitRecord::frame);
        if (record == unlit.end()) return 0;
        return record->mask == no_index ? 255 : texel(record->mask, pixel).g;
    }

    std::vector<int> row(std::uint32_t frame, int width, int y = 0) const {
        std::vector<int> shares(width);
        for (int x = 0; x < width; ++x) shares[x] = at(frame, {x, y});
        return shares;
    }

    std::uint32_t cel(std::size_t sprite, std::size_t number = 0) const {
        return pack_.tables().cels.at(pack_.tables().sprites.at(sprite).cels.first + number);
    }

    LookRecord look(const TileRecord& tile, std::size_t step = 0) const {
        return pack_.tables().looks.at(pack_.tables().tile_steps.at(tile.steps.first + step).shows);
    }

private:
    Pack pack_;
};

}  // namespace laige::test
