#include "held.hpp"

namespace laige::capi {

LAIGE_MIRROR(laige_save_options, SaveOptions) {
    LAIGE_IDS(without_tilemaps, without_tilemap_count);
    LAIGE_FIELD(tints);
    LAIGE_FIELD(objects);
}

namespace {

RestoreOptions asking(laige_restore_options options) {
    RestoreOptions chosen;
    if (!options.replace) return chosen;
    chosen.replace = [options](NameKind kind, std::string_view name) -> std::optional<std::string> {
        const std::string ended(name);
        const char* answer = options.replace(options.user, to_c<laige_name_kind>(kind), ended.c_str());
        if (!answer) return std::nullopt;
        return answer;
    };
    return chosen;
}

}  // namespace
}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_save_options laige_save_options_default() {
    return default_of<laige_save_options>();
}

laige_status laige_world_save_edits(laige_world* world, const laige_save_options* options, const void** bytes,
                                    size_t* size) {
    return LAIGE_CHECK(world, or_null(options), bytes, size).then([&] {
        SaveOptions chosen = to_cpp_or_default(options);
        if (options)
            chosen.without_tilemaps =
                convert_ids(options->without_tilemaps, options->without_tilemap_count, held(world).tilemaps);
        return cpp(world).save_edits(chosen).map([&](std::vector<std::byte> saved) {
            held(world).saved = std::move(saved);
            put_bytes(held(world).saved, bytes, size);
        });
    });
}

laige_restore_options laige_restore_options_default() {
    return {};
}

laige_status laige_world_restore_edits(laige_world* world, const void* bytes, size_t size,
                                       const laige_restore_options* options) {
    return LAIGE_CHECK(world, array(bytes, size)).then([&] {
        const CallbackScope may_ask(held(world));
        return cpp(world).restore_edits(bytes_of(bytes, size), options ? asking(*options) : RestoreOptions());
    });
}
