#include "frame/batcher.hpp"

#include <algorithm>
#include <tuple>

#include "frame/draping.hpp"
#include "frame/geometry.hpp"
#include "frame/heights.hpp"
#include "frame/silhouettes.hpp"

namespace laige {
namespace {

/// Each ground tilemap of a layer is this many steps higher in the depth buffer than the one before, so that of two
/// surfaces in one place the later shows.
constexpr float ground_bias = 0.003F;
constexpr int most_biased_grounds = 32;

float bias_after(int grounds) {
    return ground_bias * static_cast<float>(std::clamp(grounds, 1, most_biased_grounds) - 1);
}

/// A tilemap with fewer in view joins its streamed neighbours, and does not cut their batch.
constexpr std::size_t quads_worth_a_batch = 2048;

/// A building covers a few cells, and a depth test adds up to a fifth to the cost of ground.
constexpr std::size_t ground_quads_per_building = 16;

}  // namespace

Batcher::Batcher(SceneState& world, const Viewpoint& view, const TileMeshes& tiles, SpriteList& sprites,
                 Stances& stances, QuadStream& stream, std::size_t quads)
    : world_(world), view_(view), tiles_(tiles), sprites_(sprites), stances_(stances), stream_(stream) {
    has_cellars_ = std::ranges::any_of(world.tables.height_maps,
                                       [](const HeightMapRecord& map) { return map.lowest < -height_bias; });
    groups_.reserve(world.terrain.tilemaps().size() + world.parallax.size() + all_sections.size());
    // At worst each quad starts a batch, in both of its passes.
    batches_.reserve(2 * quads);
    slices_.reserve(2 * quads);
}

void Batcher::build(std::span<const Backdrop> backdrops, const ScreenList& screen, DrawList& list) {
    veil_.reset();
    batches_.clear();
    slices_.clear();
    first_open_ = 0;
    drawn_.reset();
    with_heights_.reset();
    for (int done = min_layer - 1;;) {
        int layer = stream_.next_layer();
        const auto consider = [&](int other) { layer = other > done ? std::min(layer, other) : layer; };
        for (const TilemapInView& map : tiles_.tilemaps()) consider(map.layer);
        for (const Backdrop& backdrop : backdrops) consider(backdrop.layer);
        if (layer > max_layer) break;
        stream_.enter_layer(done = layer);
        if (!world_.shows_layer(layer)) continue;
        gather_layer(layer, backdrops);
        add_layer(layer);
    }
    add_stretch(stream_.add(screen, world_.tables), {.on_screen = true}, 0);
    list.batches = batches_;
    list.slices = slices_;
    list.instances = stream_.instances();
    list.parts = sprites_.parts();
    const PixelBox veil = moved(veil_.value_or(PixelBox()), -view_.box.min);
    list.veil = {veil.min * view_.zoom(), veil.max * view_.zoom()};
}

/// Whether drawing its meshes one after another, as they are, gives the picture that the order of keys does.
bool Batcher::can_stay_resident(const TilemapInView& map) const {
    if (map.offset.layer || map.cutter || !map.traits.has_one_texture() || map.order.reverses_keys()) return false;
    if (map.order.section() == Section::ground && !map.traits.has(Traits::blends)) return true;
    return !map.traits.has(Traits::overhangs) && tiles_.art().keeps_to_columns();
}

void Batcher::gather_layer(int layer, std::span<const Backdrop> backdrops) {
    groups_.clear();
    for (const Section section : all_sections) {
        const auto is_here = [&](const TilemapInView& map) {
            return map.layer == layer && !map.order.is_depth_sorted() && map.order.section() == section;
        };
        const bool any_streamed = std::ranges::any_of(
            tiles_.tilemaps(), [&](const TilemapInView& map) { return is_here(map) && !can_stay_resident(map); });
        bool after_blending = false;
        for (const TilemapInView& map : tiles_.tilemaps()) {
            if (!is_here(map)) continue;
            const bool resident = can_stay_resident(map) && (!any_streamed || map.quads >= quads_worth_a_batch);
            groups_.push_back({section, &map, resident,
                               resident ? QuadStream::Stretch{{}, map.traits} : stream_.add(map), after_blending});
            after_blending = after_blending || map.traits.has(Traits::blends);
        }
        for (const Backdrop& backdrop : backdrops) {
            if (backdrop.layer == layer && backdrop.section == section)
                groups_.push_back({section, nullptr, false, stream_.add(backdrop.quad, texture_of(backdrop.quad))});
        }
        QuadStream::Stretch sorted = stream_.add_sorted(section);
        if (section == Section::overlay && sorted.instances.count > 0 && world_.terrain.highest_rise() > 0)
            drape_last(sorted);
        if (sorted.instances.count > 0) groups_.push_back({section, nullptr, false, sorted});
    }
}

bool Batcher::can_ground_hide() const {
    bool has_ground = false;
    for (const Group& group : groups_) {
        if (group.section == Section::water || (group.section == Section::buildings && has_cellars_)) return true;
        if (group.section == Section::ground) {
            const Tilemap& map = world_.terrain.tilemaps()[group.map->tilemap];
            if (map.raised > 0 || map.highest_rise > 0 || map.record->base < 0) return true;
            has_ground = true;
        } else if (has_ground && group.stretch.traits.has(Traits::sunk)) {
            const auto quads =
                stream_.instances().subspan(group.stretch.instances.first, group.stretch.instances.count);
            if (group.resident || std::ranges::any_of(quads, [](const Instance& quad) { return quad.z < 0; }))
                return true;
        }
    }
    return false;
}

bool Batcher::is_built_over() const {
    const auto buildings = std::ranges::find(groups_, Section::buildings, &Group::section);
    if (buildings == groups_.end()) return false;
    const auto [first, count] = buildings->stretch.instances;
    // A material may let the ground show through.
    for (std::uint32_t index = first; buildings->stretch.traits.has(Traits::material) && index < first + count;
         ++index) {
        if (stream_.material_slot(index) != 0) return false;
    }
    return std::ranges::none_of(groups_, [&, most = count * ground_quads_per_building](const Group& group) {
        return group.section == Section::ground && group.map->quads > most;
    });
}

void Batcher::drape_last(QuadStream::Stretch& stretch) {
    stream_.replace_last(stretch, [this](const Instance& quad) {
        const auto add_piece = [this](Instance piece, const FramePart& part) {
            sprites_.give_part(piece, part);
            stream_.add(piece, 0);
        };
        if (!drape(world_, view_, quad, sprites_.part_of(quad), add_piece)) stream_.add(quad, 0);
    });
}

PixelBox Batcher::box_of(const Instance& quad) const {
    return place(view_.projection, view_.anchor, quad, FrameView::of(world_.tables, sprites_.part_of(quad))).box(1);
}

PixelBox Batcher::box_of(const Mesh& mesh) const {
    return moved(mesh.box, -view_.projection.to_pixels({view_.anchor, 0}));
}

bool Batcher::find_faded(const Group& group) {
    if (!is_solid(group.section) || !group.stretch.traits.has(Traits::faded)) return false;
    bool found = false;
    const auto include = [&](const PixelBox& box) {
        veil_ = united(veil_.value_or(box), box);
        found = true;
    };
    for (const Instance& quad : stream_.instances_of(group.stretch)) {
        if (quad.tint.a > 0 && quad.tint.a < opaque_alpha && quad.blend() == Blend::alpha) include(box_of(quad));
    }
    if (!group.resident) return found;
    for (const std::uint32_t id : tiles_.meshes_of(*group.map)) {
        const Mesh& mesh = tiles_.store()[id];
        if (mesh.traits.has(Traits::faded) || group.map->offset.tint.a < opaque_alpha) include(box_of(mesh));
    }
    return found;
}

void Batcher::add_layer(int layer) {
    drawn_.set(layer - min_layer);
    const bool ground_hides = can_ground_hide();
    const bool has_heights = ground_hides || std::ranges::count(groups_, Section::buildings, &Group::section) > 0;
    with_heights_.set(layer - min_layer, has_heights);
    bool has_faded_solids = false;
    Group silhouettes{Section::cards, nullptr, false, {}};
    overlap_.reset();
    for (Group& group : groups_) {
        group.faded = has_heights && find_faded(group);
        has_faded_solids = has_faded_solids || group.faded;
        if (group.section != Section::cards) continue;
        if (has_heights) stances_.stand(stream_.instances_of(group.stretch), layer);
        if (!group.stretch.traits.has(Traits::silhouette)) continue;
        const Silhouettes gathered = gather_silhouettes(world_, view_, sprites_, group.stretch, stream_);
        silhouettes.stretch = gathered.cards;
        overlap_ = gathered.overlap;
    }
    if (has_heights) {
        const std::size_t first = first_open_ = batches_.size();
        add_passes(ground_hides, has_faded_solids, silhouettes);
        if (first < batches_.size()) batches_[first].clears_height = true;
    } else {
        for (const Group& group : groups_) add_group(group, {group.section, Pass::colour}, 0);
    }
    if (silhouettes.stretch.instances.count > 0) add_covered(silhouettes);
}

void Batcher::add_covered(const Group& silhouettes) {
    const bool follows_veil = !batches_.empty() && batches_.back().pass == Pass::veil;
    if (follows_veil && overlap_) veil_ = united(veil_.value_or(*overlap_), *overlap_);
    const auto grounds = static_cast<int>(std::ranges::count(groups_, Section::ground, &Group::section));
    const auto need = follows_veil ? LayerPass::Need::covered_silhouettes : LayerPass::Need::nothing;
    first_open_ = batches_.size();
    for (const Pass pass : {Pass::order, Pass::covered})
        add_group(silhouettes, {Section::cards, pass, LayerPass::Quads::all, need}, bias_after(grounds) + height_bias);
    batches_[first_open_].clears_height = true;
}

void Batcher::add_passes(bool ground_hides, bool has_faded_solids, const Group& silhouettes) {
    const bool built_over = !ground_hides && is_built_over();
    // By `LayerPass::Need`.
    const std::array has{true,
                         built_over,
                         has_faded_solids,
                         silhouettes.stretch.instances.count > 0,
                         groups_.back().section == Section::water,
                         overlap_.has_value()};
    for (const LayerPass step : layer_passes) {
        if (step.section == Section::ground && !ground_hides && step.need != LayerPass::Need::built_over) {
            if (step.pass == Pass::solid && !built_over) add_pass({Section::ground, Pass::colour}, silhouettes);
        } else if (has[index_of(step.need)]) {
            add_pass(step, silhouettes);
            // In a batch with folded quads, its hidden pixels would be shaded before they are tested.
            if (step.need == LayerPass::Need::built_over) first_open_ = batches_.size();
        }
    }
}

void Batcher::add_pass(LayerPass step, const Group& silhouettes) {
    const bool is_tested = step.pass == Pass::tested_colour || step.pass == Pass::silhouette;
    const float tolerance = step.section == Section::ground ? ground_bias / 2 : height_bias;
    int grounds = 0;
    for (const Group& group : groups_) {
        if (group.section == Section::ground) ++grounds;
        const float bias = bias_after(grounds);
        const bool is_needless = step.need == LayerPass::Need::faded_solids && !is_tested && !group.faded;
        if (group.section == step.section && !is_needless)
            add_group(step.pass == Pass::silhouette ? silhouettes : group, step, bias + (is_tested ? tolerance : 0));
    }
}

void Batcher::add_group(const Group& group, LayerPass step, float bias) {
    const Traits traits = group.stretch.traits;
    const bool painted = step.pass == Pass::colour || step.need == LayerPass::Need::built_over;
    const bool opaque = group.section == Section::ground &&
                        (step.quads == LayerPass::Quads::opaque || (painted && !traits.has(Traits::blends)));
    const bool stands = group.section == Section::cards || (is_solid(group.section) && !opaque);
    const bool for_cover = step.need == LayerPass::Need::covered_silhouettes;
    const bool folded = stands && !painted && (step.pass < Pass::order || for_cover);
    const bool height_maps = group.section == Section::buildings
                                 ? !world_.tables.shapes.empty()
                                 : group.section == Section::ground && traits.has(Traits::height_map);
    const Batch state{.texture = traits.first_texture,
                      .pass = step.pass,
                      .resident = group.resident,
                      .opaque = opaque,
                      .folded = folded,
                      .sharp = traits.has(Traits::sharp) && !opaque,
                      .height_maps = folded && height_maps,
                      .behind_veil = step.is_behind_veil()};
    if (for_cover && step.pass == Pass::veil) {
        add_overlapping(group, state, bias);
        return;
    }
    const auto includes = [&](Traits quads) {
        const bool blends = quads.has(Traits::blends) || group.after_blending;
        return step.quads == LayerPass::Quads::all || (step.quads == LayerPass::Quads::others) == blends;
    };
    if (!group.resident) {
        if (includes(traits)) add_stretch(group.stretch, state, bias);
        return;
    }
    const Colour tint = group.map->offset.tint;
    for (const std::uint32_t id : tiles_.meshes_of(*group.map)) {
        const Mesh& mesh = tiles_.store()[id];
        if (includes(tint.a < UINT8_MAX ? traits : mesh.traits))
            add_slice({mesh.first, mesh.quads, bias, tint, mesh.version}, state);
    }
}

void Batcher::add_overlapping(const Group& group, const Batch& state, float bias) {
    constexpr Colour faded{255, 255, 255, 128};
    const PixelBox area = overlap_.value_or(PixelBox());
    if (group.resident) {
        for (const std::uint32_t id : tiles_.meshes_of(*group.map)) {
            if (const Mesh& mesh = tiles_.store()[id]; box_of(mesh).overlaps(area))
                add_slice({mesh.first, mesh.quads, bias, group.map->offset.tint * faded, mesh.version}, state);
        }
        return;
    }
    // The GPU draws whole pages, so a slice shorter than one would save nothing.
    constexpr std::uint32_t page = ResidentInstances::page_size;
    const std::uint32_t end = group.stretch.instances.first + group.stretch.instances.count;
    for (std::uint32_t next = group.stretch.instances.first; next < end;) {
        const bool overlaps = box_of(stream_.instances()[next]).overlaps(area);
        const std::uint32_t count = overlaps ? std::min(page, end - next) : 1;
        if (overlaps) add_stretch({{next, count}, group.stretch.traits}, state, bias, faded);
        next += count;
    }
}

std::uint16_t Batcher::texture_of(const Instance& instance) const {
    return world_.tables.frames[sprites_.part_of(instance).frame].texture;
}

void Batcher::add_stretch(const QuadStream::Stretch& stretch, Batch state, float bias, Colour tint) {
    // Materials and blends change colour only.
    const bool materials = stretch.traits.has(Traits::material) && draws_art(state.pass);
    const bool blends = stretch.traits.has(Traits::own_blend) && draws_art(state.pass);
    const bool textures = !stretch.traits.has_one_texture();
    const bool sharp = state.sharp;
    const Instance* instances = stream_.instances().data();
    const auto state_at = [&](std::uint32_t index) {
        return std::tuple(materials ? stream_.material_slot(index) : std::uint16_t{0},
                          textures ? texture_of(instances[index]) : stretch.traits.first_texture,
                          blends ? batch_blend(instances[index].blend()) : Blend::alpha);
    };
    const std::uint32_t end = stretch.instances.first + stretch.instances.count;
    for (std::uint32_t first = stretch.instances.first, next = 0; first < end; first = next) {
        const auto [slot, texture, blend] = state_at(first);
        next = materials || textures || blends ? first + 1 : end;
        while (next < end && state_at(next) == std::tuple(slot, texture, blend)) ++next;
        state.material = MaterialId{slot - 1};
        state.texture = texture;
        state.blend = blend;
        state.sharp = sharp && slot == 0;
        add_slice({first, next - first, bias, tint}, state);
    }
}

void Batcher::add_slice(const Slice& slice, const Batch& state) {
    const auto shared = [](const Batch& b) {
        return std::tie(b.material, b.texture, b.pass, b.blend, b.resident, b.opaque, b.on_screen, b.behind_veil);
    };
    // The cards after a layer's shapes may be very many, and are spared the shader that reads height maps.
    if (batches_.size() == first_open_ || shared(batches_.back()) != shared(state) ||
        (batches_.back().height_maps && !state.height_maps && state.pass == Pass::tested_colour)) {
        batches_.push_back(state);
        batches_.back().slices.first = static_cast<std::uint32_t>(slices_.size());
    }
    Batch& batch = batches_.back();
    slices_.push_back(slice);
    ++batch.slices.count;
    batch.count += slice.count;
    batch.folded = batch.folded || state.folded;
    batch.height_maps = batch.height_maps || state.height_maps;
    batch.sharp = batch.sharp || state.sharp;
}

}  // namespace laige
