#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "commands.hpp"
#include "laige/edits_file.hpp"
#include "laige/world.hpp"
#include "sources.hpp"

namespace laige::cli {

/// The world that the view flags name, with their edits applied.
class Stage {
public:
    /// `spare_chunks` is room for edits beyond those of the file.
    explicit Stage(const ViewFlags& flags, std::size_t spare_chunks = 0);

    const Pack& pack() const { return pack_; }
    World& world() { return world_; }
    const std::vector<Edit>& edits() const { return edits_; }

    /// Every file that was read.
    std::vector<std::filesystem::path> inputs() const;

    /// The camera of `render` and `pick`. What the flags leave out comes from the scene's camera if there is a size,
    /// and otherwise shows the whole scene, with its art on whole pixels.
    Camera camera();

private:
    ViewFlags flags_;
    Baked baked_;  ///< Empty for a pack file.
    Pack pack_;
    std::vector<Edit> edits_;
    World world_;
};

}  // namespace laige::cli
