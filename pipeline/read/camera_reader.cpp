#include <algorithm>

#include "internal/turns.hpp"
#include "read/name_index.hpp"
#include "read/sections.hpp"

namespace laige {

void read_camera(const yaml::Value& value, Scene& scene) {
    if (!value) return;
    const yaml::Fields fields(
        value, {"center", "zoom", "zoom_range", "bounds", "follow", "smoothing", "snap", "shake", "turn", "cut"});
    SceneCamera& camera = scene.camera;
    CameraSettings& settings = camera.settings;
    camera.given = true;
    camera.centred = static_cast<bool>(fields["center"]);
    settings.center = fields["center"].number_pair(limits::coordinate).value_or(settings.center);
    if (const auto range = fields["zoom_range"].number_pair(limits::zoom)) settings.zoom_range = {range->x, range->y};
    settings.zoom = fields["zoom"]
                        .number(limits::zoom)
                        .value_or(std::max(settings.zoom_range.low, std::min(1.0, settings.zoom_range.high)));
    if (const auto corners = fields["bounds"].tuple(2, 2, "two corners, [[x, y], [x, y]]"); !corners.empty()) {
        settings.bounds = {corners[0].number_pair(limits::coordinate).value_or(settings.bounds.low),
                           corners[1].number_pair(limits::coordinate).value_or(settings.bounds.high)};
    }
    settings.smoothing = fields["smoothing"].number(limits::smoothing).value_or(settings.smoothing);
    settings.snap = fields["snap"].number(0, limits::snap.high).value_or(settings.snap);
    settings.cut = fields["cut"].number(limits::height).value_or(settings.cut);
    settings.turn = fields["turn"].integer(limits::turn).value_or(0);
    if (const auto turns = check_turn(settings.turn, scene.projection, scene.may_turn); !turns)
        fields["turn"].error(turns.error().message);
    if (const auto checked = check(settings); !checked) fields.report(checked.error());

    if (fields["follow"])
        camera.follow = ObjectId{NameIndex(scene.objects, "object").resolve(fields["follow"]).value_or(no_index)};
    if (!fields["shake"]) return;
    const yaml::Fields shake(fields["shake"], {"pixels", "ticks"});
    camera.shake_pixels = static_cast<float>(shake.require("pixels").number(limits::shake_pixels).value_or(0));
    camera.shake_ticks = shake.require("ticks").integer(0, INT32_MAX).value_or(0);
}

}  // namespace laige
