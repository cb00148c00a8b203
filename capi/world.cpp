#include "held.hpp"

namespace laige::capi {

LAIGE_MIRROR(laige_world_options, WorldOptions) {
    LAIGE_FIELD(scene);
    LAIGE_FIELD(max_sprites);
    LAIGE_FIELD(max_screen_sprites);
    LAIGE_FIELD(max_spawned_objects);
    LAIGE_FIELD(max_new_emitters);
    LAIGE_FIELD(cached_chunks);
    LAIGE_FIELD(max_edited_chunks);
    LAIGE_FIELD(max_new_chunks);
    LAIGE_FIELD(reserved_tile_quads);
    LAIGE_FIELD(max_tile_quads);
    LAIGE_FIELD(max_lamps);
}

LAIGE_MIRROR(laige_listed_tilemap, ListedTilemap) {
    LAIGE_FIELD(id);
    LAIGE_FIELD(name);
    LAIGE_FIELD(layer);
    LAIGE_FIELD(kind);
    LAIGE_FIELD(follows_ground);
}

LAIGE_MIRROR(laige_listed_tile, Listed<TileId>) {
    LAIGE_FIELD(id);
    LAIGE_FIELD(name);
}

LAIGE_MIRROR(laige_listed_sprite, Listed<SpriteId>) {
    LAIGE_FIELD(id);
    LAIGE_FIELD(name);
}

LAIGE_MIRROR(laige_pixel_box, PixelBox) {
    LAIGE_FIELD(min);
    LAIGE_FIELD(max);
}

}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_world_options laige_world_options_default() {
    return default_of<laige_world_options>();
}

laige_status laige_world_create(laige_pack* pack, const laige_world_options* options, laige_world** world) {
    return LAIGE_CHECK(pack, or_null(options), world).then([&] {
        WorldOptions chosen = to_cpp_or_default(options);
        if (options != nullptr && options->on_warning != nullptr) {
            chosen.on_warning = [tell = options->on_warning, user = options->user](const Warning& warning) {
                tell(user, to_c<laige_warning_kind>(warning.kind), warning.count);
            };
        }
        return World::create(add_light ? add_light(cpp(pack)) : cpp(pack), chosen).and_then([&](World created) {
            return make_handle(world, held(pack).bytes, std::move(created));
        });
    });
}

laige_status laige_world_destroy(laige_world* world) {
    return LAIGE_DESTROY(world);
}

laige_status laige_world_share_pack(laige_world* world, laige_pack** pack) {
    return LAIGE_CHECK(world, pack).then([&] { return make_handle(pack, held(world).bytes, cpp(world).pack()); });
}

laige_status laige_world_scene(laige_world* world, laige_scene* scene) {
    return LAIGE_CHECK(world, scene).then([&] { *scene = describe(cpp(world).pack(), cpp(world).scene()); });
}

laige_status laige_world_find_tile(laige_world* world, const char* name, laige_tile_id* tile) {
    return LAIGE_CHECK(world, name, tile).then([&] { return put(cpp(world).tile(name), tile); });
}

laige_status laige_world_find_tilemap(laige_world* world, const char* name, laige_tilemap_id* tilemap) {
    return LAIGE_CHECK(world, name, tilemap).then([&] { return put(cpp(world).tilemap(name), tilemap); });
}

laige_status laige_world_find_sprite(laige_world* world, const char* name, laige_sprite_id* sprite) {
    return LAIGE_CHECK(world, name, sprite).then([&] { return put(cpp(world).sprite(name), sprite); });
}

laige_status laige_world_find_parallax(laige_world* world, const char* name, laige_parallax_id* layer) {
    return LAIGE_CHECK(world, name, layer).then([&] { return put(cpp(world).parallax(name), layer); });
}

laige_status laige_world_find_emitter(laige_world* world, const char* name, laige_emitter_id* emitter) {
    return LAIGE_CHECK(world, name, emitter).then([&] { return put(cpp(world).emitter(name), emitter); });
}

laige_status laige_world_find_material(laige_world* world, const char* name, laige_material_id* material) {
    return LAIGE_CHECK(world, name, material).then([&] { return put(cpp(world).material(name), material); });
}

laige_status laige_world_find_font(laige_world* world, const char* name, laige_font_id* font) {
    return LAIGE_CHECK(world, name, font).then([&] { return put(cpp(world).font(name), font); });
}

laige_status laige_world_find_prefab(laige_world* world, const char* name, laige_prefab_id* prefab) {
    return LAIGE_CHECK(world, name, prefab).then([&] { return put(cpp(world).prefab(name), prefab); });
}

laige_status laige_world_find_layer(laige_world* world, const char* name, int32_t* layer) {
    return LAIGE_CHECK(world, name, layer).then([&] { return put(cpp(world).layer(name), layer); });
}

laige_status laige_world_tile_name(laige_world* world, laige_tile_id tile, laige_string* name) {
    return LAIGE_CHECK(world, name).then([&] { put(cpp(world).name(to_cpp(tile)), name); });
}

laige_status laige_world_tilemap_name(laige_world* world, laige_tilemap_id tilemap, laige_string* name) {
    return LAIGE_CHECK(world, name).then([&] { put(cpp(world).name(to_cpp(tilemap)), name); });
}

laige_status laige_world_list_tilemaps(laige_world* world, laige_listed_tilemap* tilemaps, size_t capacity,
                                       size_t* count) {
    return LAIGE_CHECK(world, array(tilemaps, capacity), count).then([&] {
        return put_list(cpp(world).tilemaps(), tilemaps, capacity, count);
    });
}

laige_status laige_world_list_tiles(laige_world* world, laige_listed_tile* tiles, size_t capacity, size_t* count) {
    return LAIGE_CHECK(world, array(tiles, capacity), count).then([&] {
        return put_list(cpp(world).tiles(), tiles, capacity, count);
    });
}

laige_status laige_world_list_sprites(laige_world* world, laige_listed_sprite* sprites, size_t capacity,
                                      size_t* count) {
    return LAIGE_CHECK(world, array(sprites, capacity), count).then([&] {
        return put_list(cpp(world).sprites(), sprites, capacity, count);
    });
}

laige_status laige_world_show_layer(laige_world* world, int32_t layer, laige_bool shown) {
    return LAIGE_CHECK(world).then([&] { cpp(world).show_layer(layer, shown != 0); });
}

laige_status laige_world_is_layer_shown(laige_world* world, int32_t layer, laige_bool* shown) {
    return LAIGE_CHECK(world, shown).then([&] { put(cpp(world).is_shown(layer), shown); });
}

laige_status laige_world_show_tilemap(laige_world* world, laige_tilemap_id tilemap, laige_bool shown) {
    return LAIGE_CHECK(world).then([&] { return cpp(world).show(to_cpp(tilemap), shown != 0); });
}

laige_status laige_world_set_tilemap_tint(laige_world* world, laige_tilemap_id tilemap, laige_colour tint) {
    return LAIGE_CHECK(world).then([&] { return cpp(world).set_tint(to_cpp(tilemap), to_cpp(tint)); });
}

laige_status laige_world_tilemap_tint(laige_world* world, laige_tilemap_id tilemap, laige_colour* tint) {
    return LAIGE_CHECK(world, tint).then([&] { return put(cpp(world).tint(to_cpp(tilemap)), tint); });
}

laige_status laige_world_set_parameter(laige_world* world, laige_material_id material, const char* name,
                                       laige_vec4 value) {
    return LAIGE_CHECK(world, name).then([&] {
        return cpp(world).set_parameter(to_cpp(material), name, to_cpp(value));
    });
}

laige_status laige_world_bounds(laige_world* world, const laige_dvec2* camera, int32_t turn, laige_pixel_box* box,
                                laige_bool* found) {
    return LAIGE_CHECK(world, box, found).then([&] {
        return put(cpp(world).bounds(camera ? std::optional(to_cpp(*camera)) : std::nullopt, turn), box, found);
    });
}
