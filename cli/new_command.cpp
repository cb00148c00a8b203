#include <fmt/format.h>

#include "commands.hpp"
#include "failure.hpp"
#include "laige/files.hpp"
#include "starter/starter_art.hpp"
#include "starter/starter_scene.hpp"
#include "system.hpp"

namespace laige::cli {
namespace {

void refuse_if_taken(const std::filesystem::path& path) {
    // A link counts even if it leads nowhere.
    const std::filesystem::path entry = require(destination_of(path.parent_path())) / path.filename();
    if (std::error_code absent; std::filesystem::exists(std::filesystem::symlink_status(entry, absent)))
        throw Failure(quote(path.string()) + " exists already, so nothing was written; choose another folder");
}

}  // namespace

void run_new(const std::filesystem::path& folder) {
    const std::filesystem::path scene = folder / "scene.yaml";
    auto art = draw_starter_art();
    refuse_if_taken(scene);
    // The scene comes last, so a run that failed or was killed left only some of the art.
    std::erase_if(art, [&](const auto& file) {
        const auto& [name, image] = file;
        return read_image(folder / name) == image;
    });
    for (const auto& [name, image] : art) refuse_if_taken(folder / name);
    for (const auto& [name, image] : art) require(write_png(folder / name, image));
    require(replace_file(scene, std::string(starter_scene)));
    fmt::print(
        "Wrote {0} and its art. Next:\n"
        "  laige view {1}     # a window that reloads when you save\n"
        "  laige render {1}   # render.png, with no display\n"
        "  laige bake {1}     # pack.bin, for your game\n",
        printable(scene.string()), shell_word(printable(scene.string())));
}

}  // namespace laige::cli
