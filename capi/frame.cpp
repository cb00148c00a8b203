#include "held.hpp"

namespace laige::capi {

LAIGE_MIRROR(laige_frame_stats, FrameStats) {
    LAIGE_FIELD(dropped_sprites);
    LAIGE_FIELD(dropped_screen_sprites);
    LAIGE_FIELD(invalid_sprites);
    LAIGE_FIELD(key_overrides);
    LAIGE_FIELD(decoded_chunks);
    LAIGE_FIELD(built_meshes);
    LAIGE_FIELD(lamps);
    LAIGE_FIELD(dropped_lamps);
}

Result<Frame*> Held<laige_world>::frame_to_change() {
    if (!frame) return fail(ErrorCode::invalid, "the world has no frame; call laige_frame_begin first");
    built.reset();
    return frame;
}

Result<const DrawList*> Held<laige_world>::built_list() const {
    if (!built) return fail(ErrorCode::invalid, "the world's frame is not built; call laige_frame_build first");
    return built->map([](const DrawList& list) { return &list; });
}

}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_status laige_frame_begin(laige_world* world, const laige_camera* camera, double alpha) {
    return LAIGE_CHECK(world, camera).then([&] {
        held(world).built.reset();
        held(world).frame = &cpp(world).begin_frame(to_cpp(*camera), alpha);
    });
}

laige_status laige_frame_build(laige_world* world, laige_frame_stats* stats) {
    return LAIGE_CHECK(world).then([&] {
        return held(world).frame_to_change().and_then([&](Frame* frame) {
            const CallbackScope may_warn(held(world));
            const Result<DrawList>& list = held(world).built.emplace(frame->build());
            return put_if_wanted(list.map([](const DrawList& built) { return built.stats; }), stats);
        });
    });
}
