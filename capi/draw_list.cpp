#include "held.hpp"

namespace laige::capi {

LAIGE_MIRROR(laige_texture, TextureRecord) {
    LAIGE_FIELD(width);
    LAIGE_FIELD(height);
    LAIGE_FIELD(filter);
    LAIGE_FIELD(padding);
    visit("page_count", c.page_count, cpp.pages.count);
}

LAIGE_MIRROR(laige_atlas_frame, FrameView) {
    LAIGE_FIELD(position);
    LAIGE_FIELD(size);
    LAIGE_FIELD(corner);
    LAIGE_FIELD(footprint);
    LAIGE_FIELD(texture);
    LAIGE_FIELD(page);
}

LAIGE_MIRROR(laige_batch, Batch) {
    LAIGE_FIELD(slices);
    LAIGE_FIELD(count);
    LAIGE_FIELD(material);
    LAIGE_FIELD(texture);
    LAIGE_FIELD(pass);
    LAIGE_FIELD(blend);
    LAIGE_FIELD(resident);
    LAIGE_FIELD(opaque);
    LAIGE_FIELD(folded);
    LAIGE_FIELD(sharp);
    LAIGE_FIELD(clears_height);
    LAIGE_FIELD(on_screen);
    LAIGE_FIELD(height_maps);
    LAIGE_FIELD(behind_veil);
}

LAIGE_MIRROR(laige_quad_corner, QuadCorner) {
    LAIGE_FIELD(screen);
    LAIGE_FIELD(texel);
}

LAIGE_MIRROR(laige_draw_list, DrawList) {
    LAIGE_FIELD(projection);
    LAIGE_FIELD(camera);
    LAIGE_FIELD(anchor);
    LAIGE_FIELD(seconds);
    LAIGE_SPAN(slices, slice_count);
    LAIGE_SPAN(instances, instance_count);
    LAIGE_SPAN(parts, part_count);
    LAIGE_SPAN(parameters, parameter_count);
    LAIGE_FIELD(background);
    LAIGE_FIELD(relief);
    visit("veil", c.veil.low, cpp.veil.min);
    visit("veil", c.veil.high, cpp.veil.max);
    visit("view_origin", c.view_origin, cpp.view_origin());
    visit.span("resident_instances", c.resident_instances, c.resident_instance_count, cpp.resident.instances);
}

LAIGE_SAME_PLACE(laige_instance, Instance, x);
LAIGE_SAME_PLACE(laige_instance, Instance, y);
LAIGE_SAME_PLACE(laige_instance, Instance, z);
LAIGE_SAME_PLACE(laige_instance, Instance, rotation);
LAIGE_SAME_PLACE(laige_instance, Instance, scale_x);
LAIGE_SAME_PLACE(laige_instance, Instance, scale_y);
LAIGE_SAME_PLACE(laige_instance, Instance, tint);
LAIGE_SAME_PLACE(laige_instance, Instance, bits);

LAIGE_SAME_PLACE(laige_slice, Slice, first);
LAIGE_SAME_PLACE(laige_slice, Slice, count);
LAIGE_SAME_PLACE(laige_slice, Slice, bias);
LAIGE_SAME_PLACE(laige_slice, Slice, tint);
LAIGE_SAME_PLACE(laige_slice, Slice, version);

LAIGE_SAME_PLACE(laige_frame_part, FramePart, start);
LAIGE_SAME_PLACE(laige_frame_part, FramePart, size);
LAIGE_SAME_PLACE(laige_frame_part, FramePart, frame);
LAIGE_SAME_PLACE(laige_frame_part, FramePart, silhouette);
LAIGE_SAME_PLACE(laige_frame_part, FramePart, stance);

LAIGE_SAME_PLACE(laige_stance, Stance, stops);
LAIGE_SAME_PLACE(laige_stance, Stance, gradient);
LAIGE_SAME_PLACE(laige_stance, Stance, cell);
LAIGE_SAME_PLACE(laige_stance, Stance, without);
LAIGE_SAME_PLACE(laige_stance, Stance, draped);

static_assert(Instance::frame_mask == 0xFFFFFFU << LAIGE_INSTANCE_FRAME_SHIFT);
static_assert(Instance::shape_shift == LAIGE_INSTANCE_SHAPE_SHIFT && Instance::shape_mask == 7);
static_assert(Instance::blend_shift == LAIGE_INSTANCE_BLEND_SHIFT && Instance::blend_mask == 3);
static_assert(Instance::sharp_outline == 1U << LAIGE_INSTANCE_SHARP_OUTLINE_SHIFT);
static_assert(Instance::untextured == 1U << LAIGE_INSTANCE_UNTEXTURED_SHIFT);
static_assert(Instance::absolute == 1U << LAIGE_INSTANCE_ABSOLUTE_SHIFT);

namespace {

Result<TextureRecord> texture_with_page(const Pack& pack, std::uint32_t texture, std::uint32_t page) {
    const std::vector<TextureRecord>& textures = pack.tables().textures;
    if (texture >= textures.size() || page >= textures[texture].pages.count)
        return fail(ErrorCode::not_found, "the pack has no such texture, or that has no such page");
    return textures[texture];
}

laige_quad quad_of(const DrawList& list, const Instance& instance) {
    laige_quad quad{};
    put(list.position_of(instance), &quad.position);
    std::ranges::transform(list.corners_of(instance), quad.corners,
                           [](const QuadCorner& corner) { return to_c<laige_quad_corner>(corner); });
    put(list.frame_of(instance), &quad.frame);
    put(instance.tint, &quad.tint);
    put(instance.shape(), &quad.shape);
    put(instance.blend(), &quad.blend);
    put(instance.has(Instance::untextured), &quad.untextured);
    return quad;
}

}  // namespace
}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_status laige_pack_list_textures(laige_pack* pack, laige_texture* textures, size_t capacity, size_t* count) {
    return LAIGE_CHECK(pack, array(textures, capacity), count).then([&] {
        return put_list(cpp(pack).tables().textures, textures, capacity, count);
    });
}

laige_status laige_pack_decode_page(laige_pack* pack, uint32_t texture, uint32_t page, uint8_t* rgba, size_t size) {
    return LAIGE_CHECK(pack, rgba).then([&] {
        return texture_with_page(cpp(pack), texture, page).and_then([&](const TextureRecord& record) -> Result<> {
            if (size != 4 * record.page_texels())
                return fail(ErrorCode::invalid, "size must be 4 bytes for each of the page's texels");
            return cpp(pack).decode_page(record, page, {rgba, size});
        });
    });
}

laige_status laige_pack_stored_page(laige_pack* pack, uint32_t texture, uint32_t page, const void** bytes,
                                    size_t* size) {
    return LAIGE_CHECK(pack, bytes, size).then([&] {
        return texture_with_page(cpp(pack), texture, page).map([&](const TextureRecord& record) {
            put_bytes(cpp(pack).stored_page(record, page), bytes, size);
        });
    });
}

laige_status laige_pack_list_atlas_frames(laige_pack* pack, laige_atlas_frame* frames, size_t capacity, size_t* count) {
    return LAIGE_CHECK(pack, array(frames, capacity), count).then([&] {
        const std::vector<FrameRecord>& records = cpp(pack).tables().frames;
        return put_items(records.size(), frames, capacity, count,
                         [&](size_t index) { return to_c<laige_atlas_frame>(FrameView::of(records[index])); });
    });
}

laige_status laige_pack_height_map(laige_pack* pack, uint32_t frame, laige_height_map* map) {
    return LAIGE_CHECK(pack, map).then([&] {
        *map = {};
        if (const ShapeRecord* shape = cpp(pack).tables().shape_of(frame)) {
            const HeightMapRecord& record = cpp(pack).tables().height_maps[shape->height_map];
            *map = {cpp(pack).height_levels(shape->height_map).data(), record.texels(), record.lowest, record.unit};
        }
    });
}

laige_status laige_pack_list_materials(laige_pack* pack, laige_material* materials, size_t capacity, size_t* count) {
    return LAIGE_CHECK(pack, array(materials, capacity), count).then([&] {
        const std::vector<MaterialRecord>& records = cpp(pack).tables().materials;
        return put_items(records.size(), materials, capacity, count, [&](size_t index) {
            const MaterialRecord& record = records[index];
            return laige_material{text_of(cpp(pack), record.name), text_of(cpp(pack), record.source),
                                  to_c<laige_run>(record.parameters), record.margin};
        });
    });
}

laige_status laige_pack_list_parameters(laige_pack* pack, laige_parameter* parameters, size_t capacity, size_t* count) {
    return LAIGE_CHECK(pack, array(parameters, capacity), count).then([&] {
        const std::vector<ParameterRecord>& records = cpp(pack).tables().parameters;
        return put_items(records.size(), parameters, capacity, count, [&](size_t index) {
            const ParameterRecord& record = records[index];
            return laige_parameter{text_of(cpp(pack), record.name), to_c<laige_vec4>(record.value), record.size};
        });
    });
}

laige_status laige_frame_list_batches(laige_world* world, laige_batch* batches, size_t capacity, size_t* count) {
    return LAIGE_CHECK(world, array(batches, capacity), count).then([&] {
        return held(world).built_list().and_then(
            [&](const DrawList* list) { return put_list(list->batches, batches, capacity, count); });
    });
}

laige_status laige_frame_list_quads(laige_world* world, size_t batch, laige_quad* quads, size_t capacity,
                                    size_t* count) {
    return LAIGE_CHECK(world, array(quads, capacity), count).then([&] {
        return held(world).built_list().and_then([&](const DrawList* list) -> Result<> {
            if (batch >= list->batches.size()) return fail(ErrorCode::not_found, "the frame has no such batch");
            SlicedInstances next = list->instances_of(list->batches[batch]);
            return put_items(list->batches[batch].count, quads, capacity, count, [&](size_t /*index*/) {
                const Instance instance = *next;
                ++next;
                return quad_of(*list, instance);
            });
        });
    });
}

laige_status laige_frame_draw_list(laige_world* world, laige_draw_list* list) {
    return LAIGE_CHECK(world, list).then([&] {
        return held(world).built_list().map([&](const DrawList* built) { put(*built, list); });
    });
}

laige_status laige_frame_screen_draw_list(laige_world* world, laige_draw_list* list) {
    return LAIGE_CHECK(world, list).then([&] {
        return held(world).built_list().map([&](const DrawList* built) { put(built->on_screen(), list); });
    });
}
