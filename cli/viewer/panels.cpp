#include "viewer/panels.hpp"

#include <array>
#include <set>

#include <fmt/format.h>
#include <imgui.h>

#include "laige/diagnostics.hpp"
#include "units.hpp"
#include "viewer/light_panel.hpp"
#include "words.hpp"

namespace laige::cli {
namespace {

constexpr float panel_letters = 19;

template <class... Arguments>
void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    ImGui::TextUnformatted(fmt::format(format, std::forward<Arguments>(arguments)...).c_str());
}

/// The name is drawn apart from the item's label, in which ImGui would give `##` a meaning.
bool choose(int id, std::string_view name, bool chosen) {
    ImGui::PushID(id);
    const bool pressed = ImGui::Selectable("##choice", chosen);
    ImGui::PopID();
    ImGui::SameLine();
    line("{}", printable(name));
    return pressed;
}

bool begin_choice(const char* label, std::string_view current) {
    ImGui::SetNextItemWidth(ImGui::GetFontSize() * 11);
    return ImGui::BeginCombo(label, printable(current).c_str());
}

void show_lamp_count(const World& world, const FrameStats& stats) {
    if (!world.pack().tables().lamps.empty()) line("{}, {} dropped", counted(stats.lamps, "lamp"), stats.dropped_lamps);
}

void show_hovered(World& world, const std::optional<Hit>& hit) {
    // Always three lines, so that the controls below keep their place.
    if (!hit) {
        line("nothing under the cursor\n \n ");
        return;
    }
    if (hit->kind == Hit::Kind::tile) {
        line("{} [{}, {}]\nheight {}, {}", printable(world.name(hit->tilemap)), hit->cell.x, hit->cell.y, hit->height,
             word_for(hit->face));
    } else {
        line("object {}\n{} ", index_of(hit->object),
             printable(world.objects().get(hit->object).value_or(Object()).name));
    }
    line("key 0x{:08X}, layer {}", hit->key, layer_of(hit->key));
}

void show_brush(const World& world, Brush& brush) {
    constexpr std::array names{"1 pan", "2 paint", "3 raise", "4 lower", "5 erase", "6 hill", "7 hollow"};
    for (std::uint32_t i = 0; i < names.size(); ++i) {
        if (i % 3 != 0) ImGui::SameLine();
        if (ImGui::RadioButton(names[i], index_of(brush.tool) == i)) brush.tool = static_cast<Tool>(i);
    }
    if (begin_choice("tile [ ]", world.name(brush.tile))) {
        for (const auto& [id, name] : world.tiles()) {
            if (choose(static_cast<int>(id), name, brush.tile == id)) brush = {Tool::paint, id, brush.tilemap};
        }
        ImGui::EndCombo();
    }
    constexpr std::string_view any = "under the cursor";
    if (begin_choice("tilemap Tab", brush.tilemap ? world.name(*brush.tilemap) : any)) {
        if (choose(-1, any, !brush.tilemap)) brush.tilemap.reset();
        for (const ListedTilemap& tilemap : world.tilemaps()) {
            if (choose(static_cast<int>(tilemap.id), tilemap.name, brush.tilemap == tilemap.id))
                brush.tilemap = tilemap.id;
        }
        ImGui::EndCombo();
    }
}

Action show_buttons(std::initializer_list<std::pair<const char*, Action>> buttons) {
    Action pressed = Action::none;
    for (const auto& [label, action] : buttons) {
        if (label != buttons.begin()->first) ImGui::SameLine();
        if (ImGui::Button(label)) pressed = action;
    }
    return pressed;
}

/// Whether a step was asked for.
bool show_time(const World& world, Controls& controls) {
    ImGui::Checkbox("pause", &controls.paused);
    ImGui::SameLine();
    const bool step = ImGui::Button("step .");
    ImGui::SameLine();
    line("tick {}", world.ticks());
    if (world.scene().camera.given) ImGui::Checkbox("F scene's camera", &controls.following);
    return step;
}

Action show_turn_and_cut(const Camera& camera) {
    const Action turn = show_buttons({{"Q", Action::turn_left}, {"E", Action::turn_right}});
    ImGui::SameLine();
    line("turn {}", camera.turn);
    const Action cut = show_buttons({{"PgDn", Action::lower_cut}, {"PgUp", Action::raise_cut}});
    ImGui::SameLine();
    line("{}", camera.cut ? fmt::format("cut at {}", camera.cut->height) : "no cut");
    return turn != Action::none ? turn : cut;
}

void show_switches(World& world, Controls& controls) {
    constexpr int switches_in_a_row = 4;
    ImGui::Checkbox("G grid  ", &controls.overlays.grid);
    ImGui::SameLine();
    ImGui::Checkbox("C chunks", &controls.overlays.chunks);
    ImGui::Checkbox("P pivots", &controls.overlays.pivots);
    ImGui::SameLine();
    ImGui::Checkbox("O draw order", &controls.overlays.order);
    ImGui::Checkbox("B boxes", &controls.overlays.shapes);
    ImGui::TextDisabled("layers, Shift+1 to 9");
    for (int index = 0; const int layer : controls.layers) {
        if (index++ % switches_in_a_row != 0) ImGui::SameLine();
        if (bool shown = world.is_shown(layer); ImGui::Checkbox(fmt::format("{:<3}", layer).c_str(), &shown))
            world.show_layer(layer, shown);
    }
}

void show_message(const std::string& message) {
    if (message.empty()) return;
    ImGui::PushTextWrapPos(ImGui::GetFontSize() * panel_letters);
    ImGui::TextColored({1, 0.85F, 0.4F, 1}, "%s", message.c_str());
    ImGui::PopTextWrapPos();
}

}  // namespace

std::vector<int> layers_in_use(const World& world) {
    const PackTables& tables = world.pack().tables();
    const SceneRecord& scene = world.scene();
    std::set<int> layers;
    for (const ListedTilemap& tilemap : world.tilemaps()) layers.insert(tilemap.layer);
    for (const auto& parallax : slice(tables.parallax, scene.parallax)) layers.insert(parallax.value.layer);
    for (const auto& emitter : slice(tables.emitters, scene.emitters)) layers.insert(emitter.value.layer);
    for (const ObjectRecord& object : slice(tables.objects, scene.objects)) {
        if (object.appearance.sprite != none<SpriteId>) layers.insert(object.appearance.layer);
    }
    return {layers.begin(), layers.end()};
}

Action show_side_panel(World& world, const Camera& camera, const Readout& readout, bool unsaved, Controls& controls) {
    Action action = Action::none;
    ImGui::SetNextWindowPos({8, 8}, ImGuiCond_Once);
    if (ImGui::Begin("laige", nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoNav)) {
        line("frame {:.1f} ms, build {:.2f} ms", readout.frame_ms, readout.build_ms);
        line("{} draw calls, {} instances", readout.stats.draw_calls, readout.stats.instances);
        show_lamp_count(world, readout.built);
        line("center {:.2f},{:.2f} zoom {:.3g}", camera.center.x, camera.center.y, camera.zoom);
        ImGui::Separator();
        show_hovered(world, readout.hovered);
        ImGui::Separator();
        show_brush(world, controls.brush);
        action =
            show_buttons({{"Undo", Action::undo}, {"Redo", Action::redo}, {unsaved ? "Save *" : "Save", Action::save}});
        ImGui::Separator();
        if (show_time(world, controls)) action = Action::step;
        if (const Action pressed = show_turn_and_cut(camera); pressed != Action::none) action = pressed;
        show_switches(world, controls);
        show_light_controls(world, controls.light);
        ImGui::TextDisabled(
            "Drag or arrows pan, wheel zooms\nI takes the tile, Home fits\nSpace pauses\nCtrl+Z, Ctrl+Y, Ctrl+S; F1 "
            "hides");
        show_message(readout.message);
    }
    ImGui::End();
    return action;
}

Action show_close_question(bool asking, const std::string& path, const std::string& message) {
    constexpr const char* title = "Unsaved edits";
    if (asking) ImGui::OpenPopup(title);
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    if (!ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_AlwaysAutoResize)) return Action::none;
    line("Save them to {}?", printable(path));
    const Action action = show_buttons({{"Save (Enter)", Action::save_and_close},
                                        {"Discard (Delete)", Action::discard_and_close},
                                        {"Keep editing (Esc)", Action::keep_editing}});
    show_message(message);
    if (!asking) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return action;
}

}  // namespace laige::cli
