#include <fmt/format.h>

#include "failure.hpp"
#include "laige/scene.hpp"
#include "viewer/viewer.hpp"

// Keeps the editor and its file in step.
namespace laige::cli {
namespace {

/// What the user must write for a bake to apply an edits file that the scene does not name.
std::string advice_on_naming(const std::filesystem::path& input, const std::filesystem::path& edits, bool by_flag) {
    std::string scene = is_scene(input) ? printable(input.string()) : "the pack's scene";
    if (is_tiled_map(input)) {
        scene = "a YAML scene that has this map as its 'map'";
    } else if (by_flag || !is_scene(input)) {
        scene += ", or the file to its list of 'edits'";
    }
    return fmt::format("to bake these edits in, add this line to {}:\n{}", scene,
                       printable(format_edits_key(input, edits)));
}

}  // namespace

void Viewer::read_edits_file() {
    const Overrides before = store_.saved();
    const std::string errors = store_.errors();
    store_.read();
    if (store_.errors() != errors) fmt::print(stderr, "{}", store_.errors());
    if (store_.saved() == before) return;
    editor_.merge(before, store_.saved());
    record_edits();
    fmt::print(stderr, "{}", editor_.report_strays());
}

void Viewer::report_left_over() {
    const std::filesystem::path kept = store_.left_over();
    if (kept.empty()) return;
    readout_.message =
        fmt::format("an earlier run left unsaved edits; see them with --edits {}, or keep them by renaming that to {}",
                    printable(kept.string()), printable(store_.path().string()));
    fmt::print(stderr, "{}\n", readout_.message);
}

void Viewer::record_edits() {
    if (controls_.light.sight) world_light_.reset();
    const auto kept = store_.update(editor_.overrides());
    readout_.message = kept ? "" : kept.error().message;
}

void Viewer::save() {
    if (editor_.finish_stroke()) record_edits();
    read_edits_file();
    const auto saved = store_.save(editor_.overrides());
    readout_.message = saved ? "saved " + printable(store_.path().string()) : saved.error().message;
    if (saved && !exhibit_.stage->scene_names_edits_file())
        readout_.message += "; " + advice_on_naming(input_, store_.path(), !exhibit_.stage->edits_file().empty());
    fmt::print(stderr, "{}\n", readout_.message);
}

void Viewer::keep_unsaved_edits() {
    editor_.finish_stroke();
    if (const auto kept = store_.update(editor_.overrides()); !kept) {
        fmt::print("{}", EditsText().changed_to(editor_.overrides()).text());
        throw Failure(kept.error().message + "; the unsaved edits are printed above");
    }
    if (store_.unsaved())
        fmt::print(stderr, "unsaved edits are kept in {}\n", printable(store_.recovery_path().string()));
}

}  // namespace laige::cli
