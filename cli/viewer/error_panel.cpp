#include "viewer/error_panel.hpp"

#include <imgui.h>

namespace laige::cli {
namespace {

void show_section(const char* heading, const std::string& lines) {
    if (lines.empty()) return;
    ImGui::TextColored({1, 0.85F, 0.4F, 1}, "%s", heading);
    ImGui::TextUnformatted(lines.c_str());
}

}  // namespace

void show_errors(const std::string& errors, const std::string& stray_edits) {
    if (errors.empty() && stray_edits.empty()) return;
    const ImVec2 room = ImGui::GetMainViewport()->Size;
    ImGui::SetNextWindowPos({0, room.y}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSizeConstraints({room.x, 0}, {room.x, room.y / 3});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, errors.empty() ? IM_COL32(84, 60, 12, 255) : IM_COL32(96, 16, 24, 255));
    if (ImGui::Begin("errors", nullptr,
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_NoNav)) {
        ImGui::PushTextWrapPos(room.x - 2 * ImGui::GetFontSize());
        show_section("Not loaded. Mend this and save, and the view will follow.", errors);
        show_section("These edits do not fit the scene now. They are kept, and return when they fit.", stray_edits);
        ImGui::PopTextWrapPos();
    }
    ImGui::End();
    ImGui::PopStyleColor();
}

void show_blank() {
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, ImGui::GetMainViewport()->Size, IM_COL32(40, 40, 40, 255));
}

}  // namespace laige::cli
