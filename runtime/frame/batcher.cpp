#include "frame/batcher.hpp"

#include <algorithm>
#include <tuple>

#include "frame/heights.hpp"

namespace laige {
namespace {

/// Each ground tilemap of a layer is this many steps higher in the depth buffer than the one before, so that of two
/// surfaces in one place the later shows.
constexpr float ground_bias = 0.003F;
constexpr int most_biased_grounds = 32;

/// A tilemap with fewer in view joins its streamed neighbours, and does not cut their batch.
constexpr std::size_t quads_worth_a_batch = 2048;

bool writes_height_only(Pass pass) {
    return pass == Pass::height || pass == Pass::card_height;
}

}  // namespace

Batcher::Batcher(const SceneState& world, const TileMeshes& tiles, QuadStream& stream, std::size_t quads)
    : world_(world), tiles_(tiles), stream_(stream) {
    groups_.reserve(world.terrain.tilemaps().size() + world.parallax.size() + all_sections.size());
    // At worst each quad starts a batch, in both of its passes.
    batches_.reserve(2 * quads);
    slices_.reserve(2 * quads);
}

void Batcher::build(std::span<const Backdrop> backdrops, const ScreenList& screen, DrawList& list) {
    parts_ = list.parts;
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
}

/// Whether drawing its meshes one after another, as they are, gives the picture that the order of keys does.
bool Batcher::can_stay_resident(const TilemapInView& map) const {
    if (map.offset.layer || !map.traits.has_one_texture() || map.order.reverses_keys()) return false;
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
        if (const QuadStream::Stretch sorted = stream_.add_sorted(section); sorted.instances.count > 0)
            groups_.push_back({section, nullptr, false, sorted});
    }
}

bool Batcher::needs_heights() const {
    bool has_ground = false;
    for (const Group& group : groups_) {
        if (group.section == Section::buildings || group.section == Section::water) return true;
        if (group.section == Section::ground) {
            const Tilemap& map = world_.terrain.tilemaps()[group.map->tilemap];
            if (map.raised > 0 || map.record->base < 0) return true;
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

void Batcher::add_layer(int layer) {
    drawn_.set(layer - min_layer);
    if (!needs_heights()) {
        for (const Group& group : groups_) add_group(group, {group.section, Pass::colour}, 0);
        return;
    }
    with_heights_.set(layer - min_layer);
    first_open_ = batches_.size();
    for (const LayerPass step : layer_passes) {
        if (step.pass == Pass::card_height && groups_.back().section != Section::water) continue;
        const float tolerance = step.section == Section::ground ? ground_bias / 2 : height_bias;
        int grounds = 0;
        for (const Group& group : groups_) {
            if (group.section == Section::ground) grounds = std::min(grounds + 1, most_biased_grounds);
            const float bias = ground_bias * static_cast<float>(std::max(grounds - 1, 0));
            if (group.section == step.section)
                add_group(group, step, bias + (step.pass == Pass::tested_colour ? tolerance : 0));
        }
    }
    batches_[first_open_].clears_height = true;
}

void Batcher::add_group(const Group& group, LayerPass step, float bias) {
    const Traits traits = group.stretch.traits;
    const bool opaque =
        group.section == Section::ground &&
        (step.quads == LayerPass::Quads::opaque || (step.pass == Pass::colour && !traits.has(Traits::blends)));
    const bool stands = group.section == Section::cards || (is_solid(group.section) && !opaque);
    const Batch state{.texture = traits.first_texture,
                      .pass = step.pass,
                      .resident = group.resident,
                      .opaque = opaque,
                      .folded = stands && step.pass != Pass::colour,
                      .sharp = traits.has(Traits::sharp) && !opaque};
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

std::uint16_t Batcher::texture_of(const Instance& instance) const {
    const auto& frames = world_.tables.frames;
    const std::uint32_t frame = instance.frame();
    return frames[frame < frames.size() ? frame : parts_[frame - frames.size()].frame].texture;
}

void Batcher::add_stretch(const QuadStream::Stretch& stretch, Batch state, float bias) {
    // Materials and blends change colour only.
    const bool materials = stretch.traits.has(Traits::material) && !writes_height_only(state.pass);
    const bool blends = stretch.traits.has(Traits::own_blend) && !writes_height_only(state.pass);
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
        add_slice({first, next - first, bias}, state);
    }
}

void Batcher::add_slice(const Slice& slice, const Batch& state) {
    const auto shared = [](const Batch& b) {
        return std::tie(b.material, b.texture, b.pass, b.blend, b.resident, b.opaque, b.on_screen);
    };
    if (batches_.size() == first_open_ || shared(batches_.back()) != shared(state)) {
        batches_.push_back(state);
        batches_.back().slices.first = static_cast<std::uint32_t>(slices_.size());
    }
    Batch& batch = batches_.back();
    slices_.push_back(slice);
    ++batch.slices.count;
    batch.count += slice.count;
    batch.folded = batch.folded || state.folded;
    batch.sharp = batch.sharp || state.sharp;
}

}  // namespace laige
