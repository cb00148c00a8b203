#include "tiled/terrain_tiles.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <map>
#include <set>

#include "tiled/name_giver.hpp"

namespace laige::tiled {
namespace {

constexpr unsigned edge_bits = 0x55;
constexpr unsigned corner_bits = 0xAA;

/// The places at which the pattern has the terrain, as bits.
unsigned places_of(const TerrainPattern& pattern, unsigned terrain) {
    unsigned bits = 0;
    for (std::size_t place = 0; place < pattern.size(); ++place) bits |= pattern[place] == terrain ? 1U << place : 0;
    return bits;
}

/// The edges and corners that the set has, and that any of its tiles marks.
unsigned places_used_by(const TerrainSet& set) {
    unsigned marked = 0;
    for (const auto& [id, pattern] : set.tiles) marked |= ~places_of(pattern, 0);
    return (set.has_edges && (marked & edge_bits) != 0 ? edge_bits : 0) |
           (set.has_corners && (marked & corner_bits) != 0 ? corner_bits : 0);
}

/// Where the places are once the picture is flipped. A diamond's corner (-x, -y) points up, and not up and left.
unsigned flipped(unsigned places, Gid flips, bool diamond) {
    const auto mirror = [&](Gid flip, unsigned sum) {
        unsigned image = 0;
        for (unsigned place = 0; place < 8; ++place) image |= (places >> place & 1) << (sum - place) % 8;
        if ((flips & flip) != 0) places = image;
    };
    mirror(gid_swap_axes, 14);
    mirror(gid_flip_x, diamond ? 14 : 8);
    mirror(gid_flip_y, diamond ? 10 : 12);
    return places;
}

/// Makes the joining tiles of one set, and changes the scene only once all of them are made.
class TerrainSetImporter {
public:
    TerrainSetImporter(const Map& map, std::size_t tileset, const TerrainSet& set, MapArt& art, Scene& scene)
        : index_(tileset),
          tileset_(map.tilesets[tileset]),
          set_(set),
          art_(art),
          scene_(scene),
          diamond_(map.orientation != Orientation::orthogonal),
          places_(places_used_by(set)) {}

    void add(NameGiver& names, std::size_t own_tiles, ImportContext& context) {
        std::map<unsigned, TileDefinition> tiles;
        for (unsigned terrain = 1; terrain <= set_.terrains.size(); ++terrain) {
            std::optional<TileDefinition> tile = joining_tile(terrain);
            if (!tile) continue;
            context.charge(bytes_of(tile->properties) + tile->join.variants.size() * sizeof(TileVariant) +
                               tile->image.images.size() * sizeof(ImageSource),
                           tileset_.where);
            tiles[terrain] = std::move(*tile);
        }
        const std::size_t first = scene_.tiles.size() + own_tiles;
        if (first + tiles.size() > max_tiles) return;
        // Of two painted terrains that meet, one draws the border, and the other runs up to it.
        for (auto id = static_cast<std::uint32_t>(first); const auto& [terrain, tile] : tiles) {
            const unsigned other = partners_[terrain];
            if (tiles.contains(other) && (partners_[other] != terrain || other < terrain))
                tiles[other].join.with.emplace_back(id);
            ++id;
        }
        for (auto& [terrain, tile] : tiles) {
            tile.name = names(set_.terrains[terrain - 1].name);
            scene_.tiles.push_back(std::move(tile));
        }
        for (TileDefinition& picture : pictures_) picture.in_joining_set = true;
        std::ranges::move(pictures_, std::back_inserter(scene_.variant_art));
    }

private:
    struct Candidate {
        TileRef tile;
        double weight = 1;
    };

    unsigned joined(const TerrainPattern& pattern, unsigned terrain) const {
        return places_of(pattern, terrain) & places_;
    }

    /// The terrain, or 0 for none, against which this one has the most shapes of border.
    unsigned partner_of(unsigned terrain) const {
        std::map<unsigned, std::bitset<256>> borders;
        for (const auto& [id, pattern] : set_.tiles) {
            const unsigned own = joined(pattern, terrain);
            if (own == 0 || own == places_) continue;
            const unsigned other = pattern[std::countr_zero(places_ & ~own)];
            if ((own | joined(pattern, other)) == places_) borders[other].set(own);
        }
        const auto rank = [](const auto& entry) { return std::pair(entry.second.count(), entry.first != 0); };
        return borders.empty() ? terrain : std::ranges::max_element(borders, {}, rank)->first;
    }

    /// The pictures of the terrain against its partner, under the places that they show it at.
    std::map<unsigned, std::vector<Candidate>> candidates_for(unsigned terrain, unsigned partner) const {
        std::map<unsigned, std::vector<Candidate>> all;
        for (const auto& [id, pattern] : set_.tiles) {
            const unsigned own = joined(pattern, terrain);
            if ((own | joined(pattern, partner)) != places_) continue;
            const double weight = art_.details({index_, id}).probability;
            all[own].push_back({{index_, id}, weight});
            for (const Gid flips : tileset_.terrain_flips) {
                if (!diamond_ || (flips & gid_swap_axes) == 0)
                    all[flipped(own, flips, diamond_)].push_back({{index_, id, flips}, weight});
            }
        }
        for (auto& [places, some] : all) {
            const auto prefer = [&list = some](const auto& is_second_choice) {
                if (!std::ranges::all_of(list, is_second_choice)) std::erase_if(list, is_second_choice);
            };
            prefer([](const Candidate& candidate) { return candidate.weight <= 0; });
            prefer([&](const Candidate& candidate) { return tileset_.prefers_unflipped && candidate.tile.flips != 0; });
        }
        return all;
    }

    /// The map's own tiles that show the terrain, however they are flipped.
    std::vector<TileId> tiles_showing(unsigned terrain) const {
        std::vector<TileId> ids;
        for (const auto& [id, pattern] : set_.tiles) {
            if (joined(pattern, terrain) != 0) std::ranges::copy(art_.tiles_of(index_, id), std::back_inserter(ids));
        }
        return ids;
    }

    /// `like` is one of the map's own tiles, which may have been lowered as a block.
    const TileDefinition& picture_of(const TileRef& tile, const TileDefinition* like, std::uint32_t& art) {
        const auto [entry, added] = picture_indices_.try_emplace(tile, pictures_.size());
        if (added) {
            TileDefinition& picture = pictures_.emplace_back(art_.picture(tile, tileset_.where));
            if (like) std::tie(picture.offset, picture.most_sink) = std::tie(like->offset, like->most_sink);
        }
        art = static_cast<std::uint32_t>(scene_.variant_art.size() + entry->second);
        return pictures_[entry->second];
    }

    const TileDefinition* any_own_tile() const {
        for (const auto& [id, pattern] : set_.tiles) {
            if (const auto ids = art_.tiles_of(index_, id); !ids.empty()) return &scene_.tiles[index_of(ids.front())];
        }
        return nullptr;
    }

    std::optional<TileDefinition> joining_tile(unsigned terrain) {
        const auto candidates = candidates_for(terrain, partners_[terrain] = partner_of(terrain));
        if (candidates.empty() || candidates.rbegin()->first == 0) return std::nullopt;
        const TileDefinition* like = any_own_tile();
        const TileRef fullest = candidates.rbegin()->second.front().tile;
        std::uint32_t art = 0;
        TileDefinition tile = picture_of(fullest, like, art);
        tile.from_terrain_set = true;
        tile.properties = set_.terrains[terrain - 1].properties;
        inherit(tile.properties, art_.details(fullest).properties);
        tile.join.kind = places_ == edge_bits ? JoinKind::edges : JoinKind::blob;
        if (places_ == corner_bits) tile.join.kind = JoinKind::corners;
        tile.join.with = tiles_showing(terrain);
        for (const auto& [places, some] : candidates) {
            for (const Candidate& candidate : some) {
                picture_of(candidate.tile, like, art);
                tile.join.variants.push_back(
                    {static_cast<std::uint8_t>(places), candidate.weight > 0 ? candidate.weight : 1, art});
            }
        }
        return tile;
    }

    std::size_t index_;
    const Tileset& tileset_;
    const TerrainSet& set_;
    MapArt& art_;
    Scene& scene_;
    bool diamond_;
    unsigned places_;
    std::map<unsigned, unsigned> partners_;
    std::vector<TileDefinition> pictures_;
    std::map<TileRef, std::size_t> picture_indices_;
};

}  // namespace

void add_terrain_tiles(const Map& map, std::span<const std::string> own_tiles, MapArt& art, Scene& scene,
                       ImportContext& context) {
    NameGiver names;
    names(".");  // an empty cell in a grid
    for (const std::string& name : own_tiles) names(name);
    for (const TileDefinition& tile : scene.tiles) names(tile.name);
    for (std::size_t index = 0; index < map.tilesets.size(); ++index) {
        for (const TerrainSet& set : map.tilesets[index].terrain_sets)
            context.pass_over_faults(
                [&] { TerrainSetImporter(map, index, set, art, scene).add(names, own_tiles.size(), context); });
    }
}

}  // namespace laige::tiled
