#include "tiled/ground.hpp"

#include <algorithm>
#include <utility>

#include "bake/cutting.hpp"
#include "bake/tile_shape.hpp"
#include "internal/slabs.hpp"
#include "internal/standing_height.hpp"
#include "tiled/patch_set.hpp"

namespace laige::tiled {
namespace {

/// Enough of a tilemap to say which ground most of it stands on.
constexpr std::size_t most_polled_patches = 256;

struct PlacedPicture {
    Picture picture;
    glm::dvec2 pivot;
};

/// An image that cannot be read is the baker's to report.
std::optional<PlacedPicture> picture_of(const TileDefinition& tile, const Projection& projection) {
    const ImageSource& source = tile.image.images.front();
    const auto file = read_image(source.path);
    if (!file || !source.rect || !file->contains(source.rect->corner + source.rect->size - 1)) return std::nullopt;
    const glm::dvec2 half = projection.tile_size() / 2.0;
    const glm::dvec2 foot(half.x, full_size_of(source, source.rect->size).y - half.y);
    return PlacedPicture{cut_out(*file, *source.rect, source), foot - tile.offset};
}

/// 0 unless the tile is a block.
int wall_height_of(const TileDefinition& tile, int most, const Projection& projection) {
    const auto placed = picture_of(tile, projection);
    return placed ? rough_wall_height(placed->picture, placed->pivot, projection, most) : 0;
}

bool is_block(const TileDefinition& tile, const Projection& projection) {
    const auto placed = picture_of(tile, projection);
    const auto top = placed ? shape_of(placed->picture, placed->pivot, projection).top : std::nullopt;
    if (!placed || !top) return false;
    const Picture drawn = trim(placed->picture, Filter::nearest);
    return !is_slab(drawn.corner.y + drawn.image.size.y - placed->pivot.y - top->y, projection);
}

TileUses uses_of(const TilemapDefinition& tilemap) {
    TileUses uses;
    for (const Patch& patch : tilemap.patches) {
        for (const std::int32_t cell : patch.tiles.pixels) {
            if (cell != 0) ++uses[cell - 1];
        }
    }
    return uses;
}

/// It speaks for the layer, so that stairs and worn blocks stay in line with the rest. There must be one.
std::int32_t commonest_of(const TileUses& uses) {
    const auto rank = [](const auto& entry) { return std::pair(entry.second, -entry.first); };
    return std::ranges::max_element(uses, {}, rank)->first;
}

}  // namespace

int MapGround::sink_blocks(const TileUses& uses) {
    const std::int32_t commonest = commonest_of(uses);
    const TileDefinition& usual = scene_.tiles[commonest];
    if (!sinks_.contains(commonest) && usual.most_sink == 0) return 0;
    const int sink =
        sinks_.contains(commonest) ? sinks_[commonest] : wall_height_of(usual, usual.most_sink, scene_.projection);
    for (const auto& [index, count] : uses) {
        TileDefinition& tile = scene_.tiles[index];
        const int own = std::min(sink, tile.most_sink);
        if (!sinks_.try_emplace(index, own).second) continue;
        tile.offset.y += own;
        tile.most_sink -= own;
    }
    return sink;
}

int MapGround::default_base(const TilemapDefinition& tilemap, const Level& level, bool of_blocks) const {
    // With this one each picture is drawn once, as in Tiled. A block's walls are the step beneath its top.
    const int walls = of_blocks ? 1 : 0;
    const int own = level.height - walls;
    if (!has_floor_) return own;
    // What Tiled draws on the ground beneath it does not leave that ground when it is given more height.
    const Level beneath = commonest_level_under(tilemap);
    const bool rests = (level.shown - beneath.shown) / scene_.projection.step() < walls + 0.5;
    return rests ? std::min(own, beneath.height) : own;
}

void MapGround::add(std::size_t tilemap, double shown_by_offset) {
    TilemapDefinition& definition = scene_.tilemaps[tilemap];
    if (definition.kind != TilemapKind::ground) {
        has_floor_ = has_floor_ || (definition.visible && !definition.patches.empty());
        return;
    }
    const TileUses uses = definition.height > 0 ? uses_of(definition) : TileUses();
    const int sink = uses.empty() ? 0 : sink_blocks(uses);
    const Level level{definition.height, shown_by_offset + sink};
    if (!definition.base) {
        const bool of_blocks = !uses.empty() && is_block(scene_.tiles[commonest_of(uses)], scene_.projection);
        definition.base = default_base(definition, level, of_blocks);
    }
    // Ground with nothing painted beneath it is the level of the whole map, also where it has a gap.
    if (!std::exchange(has_floor_, true)) elsewhere_ = level;
    is_flat_ = is_flat_ && level.height == 0;
    order_.push_back(static_cast<std::uint32_t>(layers_.size()));
    layers_.push_back({tilemap, level});
}

bool MapGround::has_tile(const Layer& layer, glm::ivec2 cell) const {
    return PatchSet::has_tile(scene_.tilemaps[layer.tilemap].patches, cell);
}

std::size_t MapGround::layer_stood_on(glm::ivec2 cell) const {
    const auto base_of = [&](std::uint32_t layer) { return scene_.tilemaps[layers_[layer].tilemap].base.value_or(0); };
    const auto top_of = [&](std::uint32_t layer) {
        return has_tile(layers_[layer], cell) ? std::optional(layers_[layer].level.height) : std::nullopt;
    };
    const std::optional<int> height = standing_height(order_, base_of, top_of);
    return height ? *std::ranges::find(order_, height, top_of) : layers_.size();
}

MapGround::Level MapGround::commonest_level_under(const TilemapDefinition& tilemap) const {
    if (is_flat_) return {};
    std::vector<std::size_t> votes(layers_.size() + 1);
    const std::size_t stride = tilemap.patches.size() / most_polled_patches + 1;
    for (std::size_t index = 0; index < tilemap.patches.size(); index += stride) {
        const Patch& patch = tilemap.patches[index];
        for (int place = 0; place < std::ssize(patch.tiles.pixels); ++place) {
            const glm::ivec2 within(place % patch.tiles.size.x, place / patch.tiles.size.x);
            if (patch.tiles[within] != 0) ++votes[layer_stood_on(patch.origin + within)];
        }
    }
    const std::size_t winner = std::ranges::max_element(votes) - votes.begin();
    return winner == layers_.size() ? elsewhere_ : layers_[winner].level;
}

MapGround::Level MapGround::level_under(const TilemapDefinition& tilemap) const {
    const Level level = commonest_level_under(tilemap);
    return level.shown == elsewhere_.shown ? elsewhere_ : level;
}

MapGround::Footing MapGround::footing(glm::dvec2 at) const {
    if (is_flat_) return {at};
    const auto place_on = [&](const Level& level) { return at + scene_.projection.to_ground({0, level.shown}); };
    const auto cell_at = [](glm::dvec2 place) {
        return glm::ivec2(glm::clamp(glm::floor(place), double{min_cell}, double{max_cell}));
    };
    const auto footing_on = [&](const Level& level) -> Footing {
        const std::size_t found = layer_stood_on(cell_at(place_on(level)));
        return {place_on(level), level.height,
                (found < layers_.size() ? layers_[found].level.height : 0) == level.height};
    };
    for (std::size_t index = layers_.size(); index-- > 0;) {
        const Level& level = layers_[index].level;
        if (has_tile(layers_[index], cell_at(place_on(level))))
            return level.shown == 0 ? Footing{at} : footing_on(level);
    }
    return footing_on(elsewhere_);
}

}  // namespace laige::tiled
