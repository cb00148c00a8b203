#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "laige/edits_file.hpp"
#include "laige/error.hpp"

namespace laige::cli {

/// Keeps the viewer's edits on disk. Until they are saved, a recovery file beside the edits file holds them, so that
/// not even a kill loses them.
class EditsStore {
public:
    /// With no `chosen` path, edits go beside `input`, under a name that no file has. `loaded` is what `chosen` held.
    EditsStore(const std::filesystem::path& input, const std::filesystem::path& chosen, std::span<const Edit> loaded);

    const std::filesystem::path& path() const { return path_; }

    /// Empty while there is no recovery file.
    const std::filesystem::path& recovery_path() const { return recovery_; }

    /// A recovery file that an earlier run left beside the edits file, or empty.
    std::filesystem::path left_over() const;

    bool unsaved() const { return current_ != saved_; }

    /// Takes all the edits made since loading. A failure concerns only the recovery file.
    [[nodiscard]] Result<> update(std::span<const Edit> edits);

    /// If another program has written the file meanwhile, its work stays, and `path()` moves to a new name.
    [[nodiscard]] Result<> save();

    void drop_recovery();

private:
    std::filesystem::path path_;
    std::filesystem::path recovery_;
    std::string on_disk_;  ///< What the file held when last read or written.
    std::string loaded_;   ///< The text that new edits follow.
    std::string saved_;
    std::string current_;
};

}  // namespace laige::cli
