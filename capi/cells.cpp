#include "held.hpp"

namespace laige::capi {

LAIGE_MIRROR(laige_cell, Cell) {
    LAIGE_FIELD(tile);
    LAIGE_FIELD(height);
    LAIGE_FIELD(tint);
    LAIGE_FIELD(key);
    LAIGE_FIELD(q);
    LAIGE_FIELD(slope);
}

LAIGE_MIRROR(laige_cell_edit, CellEdit) {
    LAIGE_OPTIONAL(tile);
    LAIGE_OPTIONAL(height);
    LAIGE_OPTIONAL(tint);
    LAIGE_OPTIONAL(slope);
}

LAIGE_MIRROR(laige_cell_arrays, CellArrays) {
    LAIGE_IDS(tiles, tile_count);
    LAIGE_SPAN(heights, height_count);
    LAIGE_SPAN(tints, tint_count);
    LAIGE_SPAN(slopes, slope_count);
}

LAIGE_MIRROR(laige_cell_values, CellValues) {
    LAIGE_IDS(tiles, tile_count);
    LAIGE_SPAN(heights, height_count);
    LAIGE_SPAN(tints, tint_count);
    LAIGE_SPAN(slopes, slope_count);
}

LAIGE_SAME_PLACE(laige_height_edit, HeightEdit, at);
LAIGE_SAME_PLACE(laige_height_edit, HeightEdit, height);

}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_status laige_world_cell(laige_world* world, laige_tilemap_id tilemap, laige_ivec2 at, laige_cell* cell) {
    return LAIGE_CHECK(world, cell).then([&] { return put(cpp(world).cell(to_cpp(tilemap), to_cpp(at)), cell); });
}

laige_cell_edit laige_cell_edit_default() {
    return default_of<laige_cell_edit>();
}

laige_status laige_world_edit(laige_world* world, laige_tilemap_id tilemap, laige_ivec2 at,
                              const laige_cell_edit* edit) {
    return LAIGE_CHECK(world, edit).then([&] { return cpp(world).edit(to_cpp(tilemap), to_cpp(at), to_cpp(*edit)); });
}

laige_status laige_world_set_heights(laige_world* world, laige_tilemap_id tilemap, const laige_height_edit* edits,
                                     size_t count) {
    return LAIGE_CHECK(world, array(edits, count)).then([&] {
        return cpp(world).set_heights(to_cpp(tilemap), {reinterpret_cast<const HeightEdit*>(edits), count});
    });
}

laige_cell_arrays laige_cell_arrays_default() {
    return default_of<laige_cell_arrays>();
}

laige_cell_values laige_cell_values_default() {
    return default_of<laige_cell_values>();
}

laige_status laige_world_read_cells(laige_world* world, laige_tilemap_id tilemap, laige_cell_rect rect,
                                    const laige_cell_arrays* arrays) {
    return LAIGE_CHECK(world, arrays).then([&] {
        CellArrays room = to_cpp(*arrays);
        held(world).tiles.resize(arrays->tile_count);
        room.tiles = held(world).tiles;
        return cpp(world).read_cells(to_cpp(tilemap), to_cpp(rect), room).map([&] {
            std::ranges::transform(room.tiles, arrays->tiles, [](TileId tile) { return to_c<laige_tile_id>(tile); });
        });
    });
}

laige_status laige_world_write_cells(laige_world* world, laige_tilemap_id tilemap, laige_cell_rect rect,
                                     const laige_cell_values* values) {
    return LAIGE_CHECK(world, values).then([&] {
        CellValues given = to_cpp(*values);
        given.tiles = convert_ids(values->tiles, values->tile_count, held(world).tiles);
        return cpp(world).write_cells(to_cpp(tilemap), to_cpp(rect), given);
    });
}

laige_status laige_world_extent(laige_world* world, laige_tilemap_id tilemap, laige_ivec2_range* extent,
                                laige_bool* found) {
    return LAIGE_CHECK(world, extent, found).then([&] {
        return put(cpp(world).extent(to_cpp(tilemap)), extent, found);
    });
}

laige_status laige_world_raise_land(laige_world* world, laige_tilemap_id tilemap, laige_cell_rect area, int32_t steps,
                                    laige_cell_rect* changed) {
    return LAIGE_CHECK(world, changed).then([&] {
        return put(cpp(world).raise_land(to_cpp(tilemap), to_cpp(area), steps), changed);
    });
}

laige_status laige_world_ground_surface(laige_world* world, laige_vec2 at, float* height) {
    return LAIGE_CHECK(world, height).then([&] { return put(cpp(world).ground_surface(to_cpp(at)), height); });
}

laige_status laige_world_surface_height(laige_world* world, laige_vec3 point, float* height, laige_bool* found) {
    return LAIGE_CHECK(world, height, found).then([&] {
        return put(cpp(world).surface_height(to_cpp(point)), height, found);
    });
}

laige_status laige_world_is_solid(laige_world* world, laige_vec3 point, float height, laige_bool* solid) {
    return LAIGE_CHECK(world, solid).then([&] { return put(cpp(world).is_solid(to_cpp(point), height), solid); });
}

laige_status laige_world_ground_height(laige_world* world, laige_vec2 at, int32_t* height) {
    return LAIGE_CHECK(world, height).then([&] { return put(cpp(world).ground_height(to_cpp(at)), height); });
}

laige_status laige_world_height_at(laige_world* world, laige_tilemap_id tilemap, laige_vec2 at, float* height,
                                   laige_bool* found) {
    return LAIGE_CHECK(world, height, found).then([&] {
        return put(cpp(world).height_at(to_cpp(tilemap), to_cpp(at)), height, found);
    });
}
