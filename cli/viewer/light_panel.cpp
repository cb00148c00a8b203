#include "viewer/light_panel.hpp"

#include <cmath>

#include <imgui.h>

#include "words.hpp"

namespace laige::cli {
namespace {

constexpr float control_letters = 11;

/// Nothing in this section is typed into, since the keys are the viewer's.
void choose_colour(const char* name, Colour current, std::optional<Colour>& chosen) {
    ImVec4 shares = ImColor(current.r, current.g, current.b);
    if (ImGui::ColorButton(name, shares, ImGuiColorEditFlags_NoTooltip)) ImGui::OpenPopup(name);
    ImGui::SameLine();
    ImGui::Text("%s %s", name, word_for(current).c_str());
    if (!ImGui::BeginPopup(name)) return;
    if (ImGui::ColorPicker3("##picker", &shares.x, ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview)) {
        const auto level = [](float share) { return static_cast<std::uint8_t>(std::lround(share * UINT8_MAX)); };
        chosen = Colour{level(shares.x), level(shares.y), level(shares.z)};
    }
    ImGui::EndPopup();
}

}  // namespace

void show_light_controls(World& world, LightSettings& settings) {
    ImGui::Checkbox("L light", &settings.on);
    if (!settings.on) return;
    ImGui::SameLine();
    if (!ImGui::TreeNodeEx("ambient and sun", ImGuiTreeNodeFlags_NoTreePushOnOpen)) return;
    Sun sun = world.lighting().sun();
    choose_colour("ambient", world.lighting().ambient(), settings.ambient);
    choose_colour("sun", sun.colour, settings.sun_colour);
    ImGui::SetNextItemWidth(ImGui::GetFontSize() * control_letters);
    if (ImGui::DragFloat3("towards", &sun.towards.x, 0.02F, -max_height, max_height, "%.2f", ImGuiSliderFlags_NoInput))
        settings.towards_sun = sun.towards;
    if (ImGui::Button("the scene's")) settings = {.sight = settings.sight};
}

}  // namespace laige::cli
