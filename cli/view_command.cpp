#include <filesystem>

#include "commands.hpp"
#include "stage.hpp"
#include "viewer/edits_store.hpp"
#include "viewer/viewer.hpp"

namespace laige::cli {

void run_view(const ViewFlags& flags) {
    constexpr std::size_t chunks_for_editing = 4096;
    // An edits file that is not there yet is only the place to save.
    ViewFlags loading = flags;
    if (!std::filesystem::exists(flags.edits)) loading.edits.clear();
    Stage stage(loading, chunks_for_editing);
    EditsStore store(flags.input, flags.edits, stage.edits());
    Viewer(stage.world(), store, flags).run();
}

}  // namespace laige::cli
