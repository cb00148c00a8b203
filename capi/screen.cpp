#include "held.hpp"

namespace laige::capi {

LAIGE_MIRROR(laige_screen_sprite, ScreenSprite) {
    LAIGE_FIELD(sprite);
    LAIGE_FIELD(at);
    LAIGE_OPTIONAL(pin);
    LAIGE_FIELD(motion);
    LAIGE_FIELD(clip);
    LAIGE_FIELD(started);
    LAIGE_FIELD(direction);
    LAIGE_FIELD(scale);
    LAIGE_FIELD(rotation);
    LAIGE_FIELD(frame);
    LAIGE_FIELD(tint);
    LAIGE_FIELD(material);
    LAIGE_OPTIONAL(part);
    LAIGE_FIELD(blend);
    LAIGE_FIELD(flip_x);
    LAIGE_FIELD(flip_y);
}

LAIGE_MIRROR(laige_text, Text) {
    LAIGE_FIELD(font);
    LAIGE_FIELD(at);
    LAIGE_OPTIONAL(pin);
    LAIGE_FIELD(motion);
    LAIGE_FIELD(scale);
    LAIGE_FIELD(tint);
    LAIGE_FIELD(material);
    LAIGE_FIELD(blend);
    LAIGE_FIELD(align);
    LAIGE_FIELD(vertical_align);
    visit.text("text", c.text, c.size, cpp.text);
}

}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_screen_sprite laige_screen_sprite_default() {
    return default_of<laige_screen_sprite>();
}

laige_text laige_text_default() {
    return default_of<laige_text>();
}

laige_status laige_frame_add_screen_sprites(laige_world* world, const laige_screen_sprite* sprites, size_t count) {
    return LAIGE_CHECK(world, array(sprites, count)).then([&] {
        return held(world).frame_to_change().and_then([&](Frame* frame) {
            return for_each_item("sprites", sprites, count,
                                 [frame](const ScreenSprite& sprite) { frame->add_on_screen(sprite); });
        });
    });
}

laige_status laige_frame_add_texts(laige_world* world, const laige_text* texts, size_t count) {
    return LAIGE_CHECK(world, array(texts, count)).then([&] {
        return held(world).frame_to_change().and_then([&](Frame* frame) {
            return for_each_item("texts", texts, count, [frame](const Text& text) { frame->add_text(text); });
        });
    });
}

laige_status laige_pack_measure_text(laige_pack* pack, const laige_text* text, laige_vec2* size) {
    return LAIGE_CHECK(pack, text, size).then([&] { return put(measure(cpp(pack), to_cpp(*text)), size); });
}
