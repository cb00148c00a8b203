#include <algorithm>

#include "aseprite/document.hpp"
#include "io/file_start.hpp"
#include "laige/bake.hpp"
#include "laige/edits_file.hpp"
#include "laige/files.hpp"
#include "scratch_folder.hpp"
#include "targets.hpp"

namespace laige::fuzz {
namespace {

void check_report(const Diagnostics& diagnostics) {
    const auto obeyed_by_terminals = [](char letter) { return letter >= 0 && letter < ' ' && letter != '\n'; };
    expect(std::ranges::none_of(diagnostics.report(), obeyed_by_terminals), "errors hold no control characters");
}

void read_and_write_edits() {
    Diagnostics diagnostics;
    const std::vector<Edit> edits = read_edits("edits.yaml", diagnostics);
    check_report(diagnostics);
    if (!diagnostics.ok()) return;
    put_file("edits.yaml", format_edits(edits));
    const auto same = [](const Edit& a, const Edit& b) {
        return a.tilemap == b.tilemap && a.cell == b.cell && a.tile == b.tile && a.height == b.height;
    };
    expect(std::ranges::equal(read_edits("edits.yaml", diagnostics), edits, same) && diagnostics.ok(),
           "written edits read back the same");
}

}  // namespace

bool bake_and_play(const std::string& name) {
    Diagnostics diagnostics;
    const Scene scene = read_scene(name, diagnostics);
    const auto bytes = bake({&scene, 1}, diagnostics);
    expect(bytes.has_value() == diagnostics.ok(), "a bake gives a pack or errors");
    check_report(diagnostics);
    if (!bytes) return false;
    const auto pack = Pack::from_memory(*bytes);
    const auto verified = pack.and_then([](const Pack& opened) { return opened.verify_all(); });
    expect(verified.has_value(), verified ? "" : "a baked pack is valid, but: " + verified.error().message);
    play(*pack);
    return true;
}

std::string bake_seeds(std::span<const std::string> inputs) {
    Diagnostics diagnostics;
    std::vector<Scene> scenes;
    for (const std::string& input : inputs) {
        const std::string name = std::to_string(scenes.size()) + ".yaml";
        unpack(input, name);
        scenes.push_back(read_scene(name, diagnostics));
    }
    const std::vector<std::byte> pack = bake(scenes, diagnostics).value_or(std::vector<std::byte>());
    expect(diagnostics.ok(), "seeds bake, but: " + diagnostics.report());
    return text_of(pack);
}

bool read_scene_input(std::string_view input) {
    unpack(input, "scene.yaml");
    if (has_file("edits.yaml")) read_and_write_edits();
    return bake_and_play("scene.yaml");
}

/// The input is a grid file of cells. It may bring heights, as a second file or as the YAML for them.
bool read_grid_input(std::string_view input) {
    unpack(input, "cells.csv");
    std::string scene =
        "chunk_size: 8\n"
        "tiles: {a: {top: tile.png}, 1: {image: tile.png}, two words: {top: tile.png, side: tile.png}}\n"
        "tilemaps:\n"
        "- cells: {file: cells.csv}\n";
    if (has_file("heights.csv")) scene += "  heights: {file: heights.csv}\n";
    if (has_file("heights.yaml")) scene += "  heights: " + read_file("heights.yaml", input.size()).value();
    put_file("scene.yaml", scene);
    return bake_and_play("scene.yaml");
}

/// The input is a map in either syntax. It may bring a scene that imports it.
bool read_tiled_input(std::string_view input) {
    const std::string name = input.starts_with('{') ? "map.tmj" : "map.tmx";
    unpack(input, name);
    return bake_and_play(has_file("scene.yaml") ? "scene.yaml" : name);
}

bool read_aseprite_input(std::string_view input) {
    unpack(
        "sprites:\n"
        "  whole: {sheet: a.aseprite}\n"
        "  masked: {sheet: a.aseprite, unlit: {layers: ink}}\n"
        "tiles:\n"
        "  t: {image: a.aseprite, side: {image: a.aseprite, layers: ink}}\n"
        "objects: [{sprite: whole, at: [0, 0]}]\n",
        "scene.yaml");
    put_file("a.aseprite", input);
    // The limits allow a canvas whose one allocation would be a finding. Other formats are not this target's.
    constexpr std::int64_t most_pixels = 1 << 18;
    if (!aseprite::has_signature(input)) return false;
    const auto timeline = read_timeline("a.aseprite");
    if (timeline && std::ssize(timeline->milliseconds) * timeline->size.x * timeline->size.y > most_pixels)
        return false;
    return bake_and_play("scene.yaml");
}

}  // namespace laige::fuzz

std::optional<std::string> laige::read_file_start(const std::filesystem::path& path) {
    const auto bytes = read_file(path, file_start_bytes);
    return bytes ? std::optional(bytes->substr(0, file_start_bytes)) : std::nullopt;
}
