// What view/engine.js calls. A function that gives false has failed, and `view_text` then says why.
#include <new>
#include <optional>
#include <stdexcept>

#include <emscripten.h>
#include <emscripten/html5_webgl.h>

#include "pack_view.hpp"
#include "view_light.hpp"

namespace laige::web {
namespace {

cli::ViewSettings url_settings;
EditsFile url_edits;
std::vector<std::byte> room;
std::optional<PackView> view;
std::string text;
std::vector<cli::Line> lines;

void note_exception() {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        text = "there is not enough memory";
    } catch (const std::exception& error) {
        text = error.what();
    }
}

bool attempt(const auto& action) {
    text.clear();
    try {
        action();
        return true;
    } catch (...) {
        note_exception();
        return false;
    }
}

bool with_view(const auto& action) {
    return attempt([&] {
        if (view) action(*view);
    });
}

void make_context(glm::ivec2 size) {
    if (emscripten_webgl_get_current_context() != 0) return;
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.antialias = false;
    attributes.preserveDrawingBuffer = true;  // For the browser's "Save image".
    const auto context = emscripten_webgl_create_context("#canvas", &attributes);
    glm::ivec2 given{};
    if (context != 0) emscripten_webgl_get_drawing_buffer_size(context, &given.x, &given.y);
    if (given != size) throw std::runtime_error("the browser gives no WebGL 2 canvas of this size");
    emscripten_webgl_make_context_current(context);
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE const char* view_text() {
    return text.c_str();
}

/// Ignores a name that is not a flag's, since sites add parameters of their own.
EMSCRIPTEN_KEEPALIVE bool view_set_flag(const char* name, const char* value) {
    return attempt([&] {
        const std::string flag_name = name;
        for (const cli::ViewFlag& flag : cli::view_flags()) {
            if (flag.name == flag_name && !flag.store(value, url_settings))
                throw std::runtime_error(flag_name + " takes " + flag.expected + ", not '" + value + "'");
        }
    });
}

EMSCRIPTEN_KEEPALIVE int view_fixed_size(int axis) {
    return url_settings.size.value_or(glm::ivec2())[axis];
}

/// Closes the pack that is open, and makes `view_room` large enough for a file's bytes.
EMSCRIPTEN_KEEPALIVE bool view_make_room(double bytes) {
    return attempt([&] {
        view.reset();
        if (bytes > static_cast<double>(room.max_size())) throw std::bad_alloc();
        room.resize(static_cast<std::size_t>(bytes));
    });
}

EMSCRIPTEN_KEEPALIVE std::byte* view_room() {
    return room.data();
}

/// Each pack that is opened afterwards gets the edits that are in `view_room`.
EMSCRIPTEN_KEEPALIVE bool view_take_edits(const char* name) {
    return attempt([&] { url_edits = {name, std::string(reinterpret_cast<const char*>(room.data()), room.size())}; });
}

/// For the pack in `view_room`. If it is damaged, `view_open` will say so. The answer is any text.
EMSCRIPTEN_KEEPALIVE bool view_lacks_light() {
    return attempt([] {
        if (const auto pack = Pack::from_memory(room); pack && lacks_light(*pack, url_settings.light)) text = "yes";
    });
}

EMSCRIPTEN_KEEPALIVE bool view_open(int width, int height, double density) {
    return attempt([&] {
        make_context({width, height});
        view.emplace(std::exchange(room, {}), url_settings, url_edits, glm::ivec2(width, height), density);
    });
}

EMSCRIPTEN_KEEPALIVE bool view_draw(int width, int height, double seconds) {
    return with_view([&](PackView& open) { open.draw({width, height}, seconds); });
}

EMSCRIPTEN_KEEPALIVE bool view_pan(double x, double y) {
    return with_view([&](PackView& open) { open.pan({x, y}); });
}

EMSCRIPTEN_KEEPALIVE bool view_zoom(double x, double y, double factor) {
    return with_view([&](PackView& open) { open.zoom_about({x, y}, factor); });
}

EMSCRIPTEN_KEEPALIVE bool view_fit(double density) {
    return with_view([&](PackView& open) { open.fit(density); });
}

EMSCRIPTEN_KEEPALIVE bool view_turn_and_cut(int quarters, int steps) {
    return with_view([&](PackView& open) { open.turn_and_cut(quarters, steps); });
}

/// It holds for later packs too.
EMSCRIPTEN_KEEPALIVE bool view_switch_light() {
    url_settings.light.on = !url_settings.light.on;
    return with_view([](PackView& open) { open.show_light(url_settings.light.on); });
}

/// Leaves the answer in `view_text`.
EMSCRIPTEN_KEEPALIVE bool view_pick(double x, double y) {
    return with_view([&](PackView& open) { text = open.describe({x, y}); });
}

/// Leaves the outlines of the last frame's shapes in `view_lines`.
EMSCRIPTEN_KEEPALIVE bool view_outline_shapes() {
    return with_view([&](PackView& open) { lines = open.shape_lines(); });
}

EMSCRIPTEN_KEEPALIVE const cli::Line* view_lines() {
    return lines.data();
}

EMSCRIPTEN_KEEPALIVE std::size_t view_line_count() {
    return lines.size();
}

}  // extern "C"

}  // namespace laige::web
