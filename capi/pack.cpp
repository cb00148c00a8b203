#include "held.hpp"
#include "internal/bad_id.hpp"
#include "laige/program_folder.hpp"

namespace laige::capi {
namespace {

std::filesystem::path path_of(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

Result<> put_pack(const Result<Pack>& opened, laige_pack** out, const PackBytes& bytes = {}) {
    return opened.and_then([&](const Pack& pack) { return make_handle(out, bytes, pack); });
}

Result<SpriteRecord> record_of(const Pack& pack, SpriteId sprite) {
    if (index_of(sprite) >= pack.tables().sprites.size()) return bad_id("sprite", index_of(sprite));
    return pack.tables().sprites[index_of(sprite)];
}

}  // namespace

laige_scene describe(const Pack& pack, const SceneRecord& scene) {
    return {text_of(pack, scene.name), scene.tick_rate, to_c<laige_colour>(scene.background),
            to_c<laige_depth_rule>(scene.depth)};
}

}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_status laige_pack_open(const char* path, laige_pack** pack) {
    return LAIGE_CHECK(path, pack).then([&] { return put_pack(Pack::open(path_of(path)), pack); });
}

laige_status laige_pack_open_beside_program(const char* name, laige_pack** pack) {
    return LAIGE_CHECK(name, pack).then([&] { return put_pack(Pack::open(program_folder() / path_of(name)), pack); });
}

laige_status laige_pack_copy_memory(const void* bytes, size_t size, laige_pack** pack) {
    return LAIGE_CHECK(array(bytes, size), pack).then([&] {
        const auto given = bytes_of(bytes, size);
        const auto copy = std::make_shared<const std::vector<std::byte>>(given.begin(), given.end());
        return put_pack(Pack::from_memory(*copy), pack, copy);
    });
}

laige_status laige_pack_borrow_memory(const void* bytes, size_t size, laige_pack** pack) {
    return LAIGE_CHECK(array(bytes, size), pack).then([&] {
        return put_pack(Pack::from_memory(bytes_of(bytes, size)), pack);
    });
}

laige_status laige_pack_destroy(laige_pack* pack) {
    return LAIGE_DESTROY(pack);
}

laige_status laige_pack_is_stale(laige_pack* pack, laige_bool* stale) {
    return LAIGE_CHECK(pack, stale).then([&] { put(cpp(pack).is_stale(), stale); });
}

laige_status laige_pack_verify_all(laige_pack* pack) {
    return LAIGE_CHECK(pack).then([&] { return cpp(pack).verify_all(); });
}

laige_status laige_pack_size(laige_pack* pack, uint64_t* size) {
    return LAIGE_CHECK(pack, size).then([&] { put(cpp(pack).size(), size); });
}

laige_status laige_pack_find_sprite(laige_pack* pack, const char* name, laige_sprite_id* sprite) {
    return LAIGE_CHECK(pack, name, sprite).then([&] { return put(cpp(pack).sprite(name), sprite); });
}

laige_status laige_pack_find_clip(laige_pack* pack, laige_sprite_id sprite, const char* name, laige_clip_id* clip) {
    return LAIGE_CHECK(pack, name, clip).then([&] { return put(cpp(pack).clip(to_cpp(sprite), name), clip); });
}

laige_status laige_pack_list_scenes(laige_pack* pack, laige_scene* scenes, size_t capacity, size_t* count) {
    return LAIGE_CHECK(pack, array(scenes, capacity), count).then([&] {
        const std::vector<SceneRecord>& records = cpp(pack).tables().scenes;
        return put_items(records.size(), scenes, capacity, count,
                         [&](size_t index) { return describe(cpp(pack), records[index]); });
    });
}

laige_status laige_pack_list_clips(laige_pack* pack, laige_sprite_id sprite, laige_listed_clip* clips, size_t capacity,
                                   size_t* count) {
    return LAIGE_CHECK(pack, array(clips, capacity), count).then([&] {
        return record_of(cpp(pack), to_cpp(sprite)).and_then([&](const SpriteRecord& record) {
            return put_items(record.clips.count, clips, capacity, count, [&](size_t index) {
                const ClipId id(record.clips.first + index);
                const ClipRecord& clip = cpp(pack).tables().clips[index_of(id)];
                return laige_listed_clip{to_c<laige_clip_id>(id), text_of(cpp(pack), clip.name),
                                         to_c<laige_bool>(clip.loops)};
            });
        });
    });
}

laige_status laige_pack_count_sprite_frames(laige_pack* pack, laige_sprite_id sprite, size_t* count) {
    return LAIGE_CHECK(pack, count).then([&] {
        return record_of(cpp(pack), to_cpp(sprite)).map([&](const SpriteRecord& record) {
            put(record.cels.count, count);
        });
    });
}
