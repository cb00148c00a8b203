#include "frame/quad_stream.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <tuple>

#include "laige/compiler.hpp"
#include "world/branchless.hpp"

namespace laige {
namespace {

/// Each quad is prefetched this many places before it is copied.
constexpr std::size_t fetch_lead = 32;

/// A source is the index of a sprite's quad, or with `is_tile` of the first in a run of tiles.
constexpr std::uint32_t is_tile = 1U << 31;
/// The two bits below that count the quads to copy after the first. At `is_long`, they leave it to the `TileRun`.
constexpr int more_shift = 29;
constexpr std::uint32_t is_long = 3;
constexpr std::uint32_t index_mask = (1U << more_shift) - 1;

std::uint32_t more_of(std::uint32_t source) {
    return source >> more_shift & is_long;
}

Traits traits_of(const TilemapInView& map) {
    Traits traits = map.traits;
    traits.include_blend(map.offset.blend);
    return traits;
}

}  // namespace

LAIGE_COLD QuadStream::Items::Items(std::size_t capacity) : sorter(capacity) {
    runs.reserve(capacity);
    sections.reserve(capacity);
    sources.reserve(capacity);
    keys.reserve(capacity);
}

void QuadStream::Items::clear() {
    runs.clear();
    sections.clear();
    sources.clear();
    keys.clear();
    quads = 0;
}

std::span<const std::uint32_t> QuadStream::Items::sort() {
    if (keys.size() > sorter.capacity()) sorter = Sorter(2 * keys.size());
    // The only failure is a lack of capacity.
    std::ignore = sorter.sort(keys);
    return sorter.order();
}

LAIGE_COLD QuadStream::QuadStream(const TileMeshes& tiles, const SpriteList& sprites, std::size_t tile_quads,
                                  std::size_t sprite_quads)
    : tiles_(tiles), sprites_(sprites), sorted_(tile_quads + sprite_quads), alone_(tile_quads) {
    selected_.reserve(tile_quads + sprite_quads + 1);
    sources_.reserve(tile_quads + sprite_quads + fetch_lead);
    instances_.reserve(tile_quads + sprite_quads);
    material_slots_.reserve(tile_quads + sprite_quads);
    cursors_.reserve(tile_quads / ResidentInstances::page_size);
}

/// Band by band, and in each band mesh by mesh. Gives the item after the last.
std::size_t QuadStream::add_row(const TilemapInView& map, std::span<const std::uint32_t> row, Items& items,
                                std::size_t next) {
    const MeshStore& store = tiles_.store();
    const bool keeps_keys = !map.offset.layer && !map.order.reverses_keys();
    const std::uint32_t least_more = map.changes_quads() ? is_long : 0;
    const auto tilemap = static_cast<std::uint32_t>(&map - tiles_.tilemaps().data());
    const bool forwards = map.order.tie_direction().x == map.order.listing_direction().x;
    const auto add = [&](const KeyRun& run, std::uint32_t first) {
        items.runs[next] = {run.count, tilemap};
        items.sources[next] = is_tile | std::clamp(run.count - 1, least_more, is_long) << more_shift | first;
        items.sections[next] = run.section;
        items.keys[next++] = keeps_keys ? run.key : map.order.sort_key(map.offset.apply(run.key));
    };
    cursors_.resize(row.size());
    std::ranges::fill(cursors_, Range());
    for (std::size_t band = 0, finished = 0; finished < row.size(); ++band) {
        finished = 0;
        for (std::size_t index = 0; index < row.size(); ++index) {
            const Mesh& mesh = store[row[forwards ? index : row.size() - 1 - index]];
            const auto runs = store.runs_of(mesh);
            auto [run, quad] = cursors_[index];
            for (; run < runs.size() && runs[run].band <= band; quad += runs[run++].count)
                add(runs[run], mesh.first + quad);
            cursors_[index] = {run, quad};
            finished += run == runs.size() ? 1 : 0;
        }
    }
    return next;
}

/// In the order that equal keys must keep, which goes by rows of meshes.
void QuadStream::add_runs(const TilemapInView& map, Items& items) {
    const MeshStore& store = tiles_.store();
    std::span<const std::uint32_t> left = tiles_.meshes_of(map);
    std::size_t next = items.runs.size();
    std::size_t end = next;
    for (const std::uint32_t id : left) end += store[id].runs;
    items.runs.resize(end);
    items.sections.resize(end);
    items.sources.resize(end);
    items.keys.resize(end);
    items.quads += map.quads;
    const bool forwards = map.order.tie_direction().y == map.order.listing_direction().y;
    const auto row_of = [&](std::size_t index) {
        return store[left[forwards ? index : left.size() - 1 - index]].place.at.y;
    };
    while (!left.empty()) {
        std::size_t count = 1;
        while (count < left.size() && row_of(count) == row_of(0)) ++count;
        next = add_row(map, forwards ? left.first(count) : left.last(count), items, next);
        left = forwards ? left.subspan(count) : left.first(left.size() - count);
    }
}

void QuadStream::begin(glm::ivec2 anchor, SpriteKinds kinds) {
    anchor_ = anchor;
    kinds_ = kinds;
    instances_.clear();
    sorted_.clear();
    traits_ = sprites_.totals().traits;
    for (const TilemapInView& map : tiles_.tilemaps()) {
        if (!map.order.is_depth_sorted()) continue;
        add_runs(map, sorted_);
        traits_.include(traits_of(map));
    }
    sections_ = sprites_.totals().sections;
    for (const Section section : {Section::overlay, Section::buildings, Section::cards}) {
        if (!sorted_.sections.empty() &&
            std::memchr(sorted_.sections.data(), static_cast<int>(section), sorted_.sections.size()))
            sections_ |= 1U << index_of(section);
    }

    const DepthKey* keys = sprites_.keys();
    const std::size_t first = sorted_.keys.size();
    const std::uint32_t particles = kinds.declared + kinds.objects;
    sorted_.keys.resize(first + sprites_.size());
    DepthKey* to = std::copy_n(keys + kinds.declared, kinds.objects, sorted_.keys.data() + first);
    to = std::copy_n(keys, kinds.declared, to);
    std::copy_n(keys + particles, sprites_.size() - particles, to);
    above_ = sorted_.sort();
}

int QuadStream::next_layer() const {
    return above_.empty() ? max_layer + 1 : layer_of(sorted_.keys[above_.front()]);
}

void QuadStream::enter_layer(int layer) {
    const auto end =
        std::ranges::upper_bound(above_, layer, {}, [&](std::uint32_t item) { return layer_of(sorted_.keys[item]); });
    layer_ = {above_.begin(), end};
    above_ = {end, above_.end()};
}

LAIGE_ALWAYS_INLINE inline Instance* QuadStream::copy(std::uint32_t source, const TileRun& run, Instance* to) const {
    const Instance* from = tiles_.store().instances() + (source & index_mask);
    if (const std::uint32_t last = more_of(source); last < is_long) {
        // A top and its walls, without a call or a branch on how many they are.
        to[0] = from[0];
        to[last / 2] = from[last / 2];
        to[last] = from[last];
        return to + last + 1;
    }
    const TilemapInView& map = tiles_.tilemaps()[run.tilemap];
    if (!map.changes_quads()) return std::copy_n(from, run.count, to);
    for (const Instance& quad : std::span(from, run.count)) *to++ = map.placed(quad, anchor_);
    return to;
}

std::span<const std::uint32_t> QuadStream::select(Section section) {
    if ((sections_ >> index_of(section) & 1) == 0) return {};
    if (std::has_single_bit(sections_)) return layer_;
    const auto runs = static_cast<std::uint32_t>(sorted_.runs.size());
    const SpriteKinds kinds = kinds_;
    const SpriteState* states = sprites_.states();
    selected_.resize(layer_.size() + 1);
    std::uint32_t* next = selected_.data();
    for (const std::uint32_t item : layer_) {
        *next = item;
        next +=
            (item < runs ? sorted_.sections[item] : states[kinds.index_of(item - runs)].section()) == section ? 1 : 0;
    }
    return {selected_.data(), next};
}

Instance* QuadStream::copy_sorted(std::span<const std::uint32_t> order, Instance* to) {
    const auto run_count = static_cast<std::uint32_t>(sorted_.runs.size());
    const SpriteKinds kinds = kinds_;
    const std::array bases{sprites_.instances(), tiles_.store().instances()};
    // Without branches, which would be taken at random. The loop for sprites alone is vector code.
    sources_.resize(order.size() + fetch_lead);
    std::uint32_t* sources = sources_.data();
    for (std::size_t i = 0; i < order.size(); ++i) sources[i] = kinds.index_of(order[i] - run_count);
    for (std::size_t i = 0; run_count > 0 && i < order.size(); ++i) {
        const std::uint32_t is_run = mask_of(order[i] < run_count);
        sources[i] = choose(is_run, sorted_.sources[order[i] & is_run], sources[i]);
    }
    std::fill_n(sources + order.size(), fetch_lead, 0);

    const auto quad_at = [&](std::uint32_t source) { return bases[source / is_tile] + (source & index_mask); };
    for (std::size_t i = 0; i < order.size(); ++i) {
        LAIGE_PREFETCH(quad_at(sources[i + fetch_lead]));
        if (more_of(sources[i]) == 0) [[likely]] {
            *to++ = *quad_at(sources[i]);
        } else {
            to = copy(sources[i], sorted_.runs[order[i]], to);
        }
    }
    return to;
}

void QuadStream::note_materials(std::span<const std::uint32_t> order, std::size_t first) {
    material_slots_.resize(instances_.size());
    std::uint16_t* to = material_slots_.data() + first;
    std::fill(to, material_slots_.data() + material_slots_.size(), 0);
    const SpriteState* states = sprites_.states();
    for (std::size_t i = 0; i < order.size(); ++i) {
        const std::uint32_t source = sources_[i];
        const std::uint32_t is_sprite = mask_of(source < is_tile);
        *to = static_cast<std::uint16_t>(states[source & is_sprite].material_slot() & is_sprite);
        to += more_of(source) < is_long ? more_of(source) + 1 : sorted_.runs[order[i]].count;
    }
}

QuadStream::Stretch QuadStream::add_sorted(Section section) {
    const auto order = select(section);
    if (order.empty()) return {};
    const std::size_t first = instances_.size();
    instances_.resize(first + sorted_.quads + std::min(order.size(), sprites_.size()));
    const Instance* end = copy_sorted(order, instances_.data() + first);
    instances_.resize(static_cast<std::size_t>(end - instances_.data()));
    if (traits_.has(Traits::material)) note_materials(order, first);
    return {{static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(instances_.size() - first)}, traits_};
}

void QuadStream::replace_last(Stretch& stretch, const std::function<void(const Instance&)>& replace) {
    const auto [first, count] = stretch.instances;
    const bool has_materials = stretch.traits.has(Traits::material);
    for (std::size_t index = first; index < first + count; ++index) {
        replace(Instance(instances_[index]));
        while (has_materials && material_slots_.size() < instances_.size())
            material_slots_.push_back(material_slots_[index]);
    }
    stretch.instances.count = static_cast<std::uint32_t>(instances_.size() - first - count);
    const auto close_gap = [&, start = first, gap = count](auto& column) {
        std::copy(column.begin() + start + gap, column.end(), column.begin() + start);
        column.resize(column.size() - gap);
    };
    close_gap(instances_);
    if (has_materials) close_gap(material_slots_);
}

QuadStream::Stretch QuadStream::add(const TilemapInView& map) {
    alone_.clear();
    add_runs(map, alone_);
    const std::size_t first = instances_.size();
    instances_.resize(first + map.quads);
    Instance* to = instances_.data() + first;
    for (const std::uint32_t item : alone_.sort()) to = copy(alone_.sources[item], alone_.runs[item], to);
    return {{static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(map.quads)}, traits_of(map)};
}

QuadStream::Stretch QuadStream::add(const Instance& quad, std::uint16_t texture) {
    instances_.push_back(quad);
    Traits traits{Traits::blends, texture, texture};
    traits.include_blend(quad.blend());
    return {{static_cast<std::uint32_t>(instances_.size() - 1), 1}, traits};
}

QuadStream::Stretch QuadStream::add(const ScreenList& screen, const PackTables& tables) {
    const std::size_t first = instances_.size();
    instances_.resize(first + screen.size());
    material_slots_.resize(instances_.size());
    Traits traits{Traits::blends};
    for (std::size_t index = 0; index < screen.size(); ++index) {
        const ScreenList::Quad& quad = screen[index];
        instances_[first + index] = quad.instance;
        material_slots_[first + index] = static_cast<std::uint16_t>(index_of(quad.material) + 1);
        if (quad.material != none<MaterialId>) traits.flags |= Traits::material;
        traits.include_texture(tables.frames[quad.part ? quad.part->frame : quad.instance.frame()].texture);
        traits.include_blend(quad.instance.blend());
    }
    return {{static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(screen.size())}, traits};
}

}  // namespace laige
