#include <algorithm>
#include <cmath>
#include <utility>

#include <GLFW/glfw3.h>
#include <glm/common.hpp>

#include "viewer/viewer.hpp"

// What each key and button does.
namespace laige::cli {
namespace {

constexpr double key_pan_speed = 700;

glm::dvec2 arrow_of(int key) {
    return {int{key == GLFW_KEY_RIGHT} - int{key == GLFW_KEY_LEFT},
            int{key == GLFW_KEY_DOWN} - int{key == GLFW_KEY_UP}};
}

}  // namespace

void Viewer::handle(const Event& event) {
    // The cursor is on a pixel's corner, and the pixel shows its middle.
    const glm::dvec2 pixel = glm::floor(event.at) + 0.5;
    switch (event.kind) {
        case Event::Kind::press:
            dragged_from_.reset();
            stroked_to_.reset();
            if (event.code == GLFW_MOUSE_BUTTON_LEFT && controls_.brush.tool != Tool::pan) {
                use_tool(pixel);
            } else {
                dragged_from_ = event.at;
            }
            break;
        case Event::Kind::move:
            if (dragged_from_) pan(std::exchange(*dragged_from_, event.at) - event.at);
            if (stroked_to_) use_tool(pixel);
            break;
        case Event::Kind::release:
            dragged_from_.reset();
            stroked_to_.reset();
            if (editor_.finish_stroke()) record_edits();
            break;
        case Event::Kind::wheel:
            zoom_about(event.at, event.wheel);
            break;
        case Event::Kind::key:
            handle_key(event);
            break;
        case Event::Kind::close:
            stroked_to_.reset();
            if (editor_.finish_stroke()) record_edits();
            (store_.unsaved() ? asking_to_close_ : closed_) = true;
            break;
    }
}

void Viewer::handle_shortcut(const Event& event) {
    if (event.code >= GLFW_KEY_A && event.code <= GLFW_KEY_Z) shortcut_key_ = event.place;
    if (event.code == GLFW_KEY_Z) act(event.shift ? Action::redo : Action::undo);
    if (event.code == GLFW_KEY_Y) act(Action::redo);
    if (event.code == GLFW_KEY_S) act(Action::save);
    if (event.code == GLFW_KEY_Q) handle({.kind = Event::Kind::close});
}

void Viewer::handle_answer_to_closing(int key) {
    if (key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER) act(Action::save_and_close);
    if (key == GLFW_KEY_DELETE) act(Action::discard_and_close);
    if (key == GLFW_KEY_ESCAPE) act(Action::keep_editing);
}

void Viewer::handle_key(const Event& event) {
    const int key = event.code;
    if (asking_to_close_) {
        handle_answer_to_closing(key);
        return;
    }
    if (event.control) {
        handle_shortcut(event);
        return;
    }
    const std::uint32_t next_tilemap = controls_.brush.tilemap ? index_of(*controls_.brush.tilemap) + 1 : 0;
    switch (key) {
        case GLFW_KEY_LEFT_BRACKET:
        case GLFW_KEY_RIGHT_BRACKET:
            if (const auto tiles = world().tiles(); !tiles.empty()) {
                const std::size_t step = key == GLFW_KEY_LEFT_BRACKET ? tiles.size() - 1 : 1;
                controls_.brush.tile = tiles[(index_of(controls_.brush.tile) + step) % tiles.size()].id;
            }
            break;
        case GLFW_KEY_TAB:
            controls_.brush.tilemap.reset();
            if (const auto tilemaps = world().tilemaps(); next_tilemap < tilemaps.size())
                controls_.brush.tilemap = tilemaps[next_tilemap].id;
            break;
        case GLFW_KEY_EQUAL:
        case GLFW_KEY_KP_ADD:
        case GLFW_KEY_MINUS:
        case GLFW_KEY_KP_SUBTRACT:
            zoom_about(glm::dvec2(camera_.viewport) / 2.0, key == GLFW_KEY_EQUAL || key == GLFW_KEY_KP_ADD ? 1 : -1);
            break;
        case GLFW_KEY_I:
            take_tile();
            break;
        case GLFW_KEY_HOME:
            fit();
            break;
        case GLFW_KEY_PAGE_DOWN:
        case GLFW_KEY_PAGE_UP:
            act(key == GLFW_KEY_PAGE_UP ? Action::raise_cut : Action::lower_cut);
            break;
        case GLFW_KEY_PERIOD:
            act(Action::step);
            break;
        default:
            if (!event.repeated) handle_switch(event);
            // A tap shorter than a frame is never seen held.
            if (arrow_of(key) != glm::dvec2(0) && !window_.held(key)) pan(arrow_of(key) * 32.0);
    }
}

void Viewer::handle_switch(const Event& event) {
    Overlays& overlays = controls_.overlays;
    for (const auto& [key, on] : {std::pair(GLFW_KEY_F1, &panel_shown_), std::pair(GLFW_KEY_SPACE, &controls_.paused),
                                  std::pair(GLFW_KEY_F, &controls_.following), std::pair(GLFW_KEY_G, &overlays.grid),
                                  std::pair(GLFW_KEY_C, &overlays.chunks), std::pair(GLFW_KEY_P, &overlays.pivots),
                                  std::pair(GLFW_KEY_O, &overlays.order), std::pair(GLFW_KEY_B, &overlays.shapes)}) {
        if (event.code == key) *on = !*on;
    }
    if (event.code == GLFW_KEY_L) controls_.light.on = !controls_.light.on;
    if (event.code == GLFW_KEY_Q) act(Action::turn_left);
    if (event.code == GLFW_KEY_E) act(Action::turn_right);
    if (event.code < GLFW_KEY_1 || event.code > GLFW_KEY_9) return;
    const auto number = static_cast<std::size_t>(event.code - GLFW_KEY_1);
    if (!event.shift && number <= index_of(Tool::hollow)) controls_.brush.tool = static_cast<Tool>(number);
    if (event.shift && number < controls_.layers.size())
        world().show_layer(controls_.layers[number], !world().is_shown(controls_.layers[number]));
}

void Viewer::pan_with_keys(double seconds) {
    if (shortcut_key_ && !window_.held(*shortcut_key_)) shortcut_key_.reset();
    if (asking_to_close_ || shortcut_key_ || window_.held(GLFW_KEY_LEFT_CONTROL) ||
        window_.held(GLFW_KEY_RIGHT_CONTROL))
        return;
    const double pixels = std::round(key_pan_speed * window_.content_scale() * seconds);
    for (const auto& [arrow, letter] : {std::pair(GLFW_KEY_UP, GLFW_KEY_W), std::pair(GLFW_KEY_LEFT, GLFW_KEY_A),
                                        std::pair(GLFW_KEY_DOWN, GLFW_KEY_S), std::pair(GLFW_KEY_RIGHT, GLFW_KEY_D)}) {
        if (window_.held(arrow) || window_.held(letter)) pan(arrow_of(arrow) * pixels);
    }
}

}  // namespace laige::cli
