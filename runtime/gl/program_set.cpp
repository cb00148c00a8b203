#include "gl/program_set.hpp"

#include <algorithm>
#include <array>

namespace laige {

Result<> ProgramSet::link(const PackTables& tables, const Variant& variant) {
    if (programs_.contains(variant.key())) return {};
    QuadProgram program;
    return program.link(*objects_, tables, variant).map([&] { programs_.emplace(variant.key(), std::move(program)); });
}

Result<> ProgramSet::link_ahead(const PackTables& tables) {
    using Kind = Variant::Kind;
    const bool pictures =
        std::ranges::any_of(tables.looks, [](const LookRecord& look) { return look.picture != no_index; });
    const bool shapes = !tables.shapes.empty();
    const bool buildings =
        shapes || std::ranges::any_of(tables.frames, [](const FrameRecord& frame) { return frame.footprint.x > 0; });
    const bool water = std::ranges::count(tables.tilemaps, TilemapKind::water, &TilemapRecord::kind) > 0;
    const bool nearest = std::ranges::count(tables.textures, Filter::nearest, &TextureRecord::filter) > 0;
    const bool tiles = !tables.tilemaps.empty();
    const std::array wanted{tiles, true, tiles || buildings, buildings || (tiles && pictures), water};
    const auto link_with_height_maps = [&](Variant variant) {
        Result<> linked = link(tables, variant);
        variant.height_maps = shapes && (variant.kind == Kind::folded || variant.kind == Kind::solid_height);
        return linked && variant.height_maps ? link(tables, variant) : linked;
    };
    for (std::uint32_t slot = 0; slot <= tables.materials.size(); ++slot) {
        for (std::uint32_t bits = 0; bits < 4 * wanted.size(); ++bits) {
            const Variant variant{static_cast<Kind>(bits / 4), (bits & 2) != 0, (bits & 1) != 0, MaterialId{slot - 1}};
            const bool blends_colour = variant.kind == Kind::planar || variant.kind == Kind::folded;
            if (!wanted[index_of(variant.kind)] || (!variant.smooth && !nearest) || (slot > 0 && !blends_colour) ||
                (variant.sharp && (!pictures || slot > 0 || variant.kind == Kind::opaque)))
                continue;
            if (auto linked = link_with_height_maps(variant); !linked) return linked;
        }
    }
    return {};
}

void ProgramSet::give_plain(ProgramSet& other) {
    while (!programs_.empty() && programs_.begin()->first < Variant::first_with_material)
        other.programs_.insert(programs_.extract(programs_.begin()));
}

void ProgramSet::unlink_all() {
    for (auto& [key, program] : programs_) program.unlink(*objects_);
    programs_.clear();
}

}  // namespace laige
