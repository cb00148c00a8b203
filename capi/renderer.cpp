#include "held.hpp"

namespace laige::capi {

LAIGE_MIRROR(laige_draw_options, DrawOptions) {
    LAIGE_FIELD(origin);
    LAIGE_OPTIONAL(background);
    LAIGE_FIELD(clear);
}

LAIGE_MIRROR(laige_render_stats, RenderStats) {
    LAIGE_FIELD(draw_calls);
    LAIGE_FIELD(instances);
    LAIGE_FIELD(texture_binds);
    LAIGE_FIELD(state_changes);
    LAIGE_FIELD(bytes_uploaded);
}

template <>
struct Held<laige_renderer> final : Entry {
    Held(PackBytes copy, Renderer created) : bytes(std::move(copy)), renderer(std::move(created)) {}

    PackBytes bytes;
    Renderer renderer;
};

namespace {

Result<> put_renderer(Result<Renderer> created, laige_pack* pack, laige_renderer** out) {
    if (!created) return fail(created.error());
    return make_handle(out, held(pack).bytes, std::move(*created));
}

}  // namespace
}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_status laige_renderer_create(laige_pack* pack, laige_gl_loader loader, laige_renderer** renderer) {
    return LAIGE_CHECK(pack, loader, renderer).then([&] {
        return put_renderer(Renderer::create(cpp(pack), loader), pack, renderer);
    });
}

laige_status laige_renderer_create_by_address(laige_pack* pack, laige_gl_address_loader loader,
                                              laige_renderer** renderer) {
    return LAIGE_CHECK(pack, loader, renderer).then([&] {
        return put_renderer(Renderer::create(cpp(pack), loader), pack, renderer);
    });
}

laige_status laige_renderer_destroy(laige_renderer* renderer) {
    return LAIGE_DESTROY(renderer);
}

laige_status laige_renderer_reload(laige_renderer* renderer, laige_pack* pack) {
    return LAIGE_CHECK(renderer, pack).then([&] {
        return held(renderer).renderer.reload(cpp(pack)).map([&] { held(renderer).bytes = held(pack).bytes; });
    });
}

laige_draw_options laige_draw_options_default() {
    return default_of<laige_draw_options>();
}

laige_status laige_renderer_draw(laige_renderer* renderer, laige_world* world, const laige_draw_options* options,
                                 laige_render_stats* stats) {
    return LAIGE_CHECK(renderer, world, or_null(options)).then([&] {
        return held(world).built_list().and_then([&](const DrawList* list) -> Result<> {
            if (list->lacks_light)
                return fail(ErrorCode::unsupported, "the scene has light; call laige_light_start once, to link it");
            return put_if_wanted(held(renderer).renderer.draw(*list, to_cpp_or_default(options)), stats);
        });
    });
}

laige_status laige_renderer_totals(laige_renderer* renderer, laige_render_stats* totals) {
    return LAIGE_CHECK(renderer, totals).then([&] { put(held(renderer).renderer.totals(), totals); });
}

laige_status laige_renderer_pages_uploaded(laige_renderer* renderer, uint64_t* count) {
    return LAIGE_CHECK(renderer, count).then([&] { put(held(renderer).renderer.pages_uploaded(), count); });
}
