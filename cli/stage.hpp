#pragma once

#include <filesystem>
#include <vector>

#include "commands.hpp"
#include "laige/renderer.hpp"
#include "laige/world.hpp"
#include "sources.hpp"
#include "viewing/cameras.hpp"

namespace laige::cli {

struct StageOptions {
    /// Leaves `Stage::edits_file` to the caller, and makes room in the world for its edits and for more.
    bool for_editing = false;
    SourceWatch* watch = nullptr;  ///< Learns of the scene's sources, even if loading fails.
};

/// By its extension. Any other input is a pack.
bool is_scene(const std::filesystem::path& path);

/// The world that the view flags name, with their edits applied.
class Stage {
public:
    explicit Stage(const ViewFlags& flags, const StageOptions& options = {});

    const Pack& pack() const { return pack_; }
    World& world() { return world_; }

    /// That of `--edits`, or for editing the last that the scene names. It may be empty, and need not exist.
    const std::filesystem::path& edits_file() const { return edits_file_; }

    /// Whether the scene names `edits_file`, so that a bake applies it.
    bool scene_names_edits_file() const { return scene_names_edits_file_; }

    /// Throws why a renderer has refused the pack: with its file and line, if a scene's material is the cause. The
    /// loader's context must be current.
    [[noreturn]] void explain(const Error& refusal, GlLoader loader) const;

    /// Every file that was read.
    std::vector<std::filesystem::path> inputs() const;

    Camera camera() { return picture_camera(world_, flags_); }

private:
    Baked bake_input(const StageOptions& options);
    World create_world(const StageOptions& options) const;

    ViewFlags flags_;
    std::filesystem::path edits_file_;
    bool scene_names_edits_file_ = false;
    Baked baked_;  ///< Without bytes for a pack file.
    Pack pack_;
    World world_;
};

}  // namespace laige::cli
