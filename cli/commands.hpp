#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "depfile.hpp"
#include "viewing/view_settings.hpp"

// Each command returns on success, and otherwise throws an exception whose message is for the user.
namespace laige::cli {

struct BakeOptions {
    std::vector<std::filesystem::path> scenes;
    std::filesystem::path output = "pack.bin";
    std::filesystem::path depfile;
    std::filesystem::path has_light;  ///< A file for `true` or `false`, or empty.
    std::filesystem::path source_root = ".";
    DepfileReader depfile_reader = DepfileReader::make_or_ninja;
    bool es = false;  ///< Whether a material that OpenGL ES refuses is an error.
    bool watch = false;
};

struct ViewFlags : ViewSettings {
    std::filesystem::path input;  ///< A pack or a scene.
    std::filesystem::path edits;
};

struct InspectOptions {
    std::filesystem::path pack;
    std::filesystem::path pages;  ///< A folder for the atlas pages, or empty.
    bool json = false;
};

struct EmbedOptions {
    std::filesystem::path pack;
    std::filesystem::path output;
    std::string symbol = "pack";
    std::filesystem::path room;  ///< An object file to fill. Without one, its source is written.
};

struct BenchOptions {
    std::string name;
    std::vector<std::string> cases;
    std::optional<int> repeats;
    bool alone = false;
    bool json = false;
};

void run_new(const std::filesystem::path& folder);
void run_bake(const BakeOptions& options);
void run_view(const ViewFlags& flags);
void run_render(const ViewFlags& flags, const std::filesystem::path& output);
void run_pick(const ViewFlags& flags, const std::vector<glm::ivec2>& pixels);
void run_inspect(const InspectOptions& options);
void run_embed(const EmbedOptions& options);
void run_bench(const BenchOptions& options);
void run_bench_draw(ViewFlags flags, const BenchOptions& options);

std::vector<std::string> benchmark_names();

}  // namespace laige::cli
