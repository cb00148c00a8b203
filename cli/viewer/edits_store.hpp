#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "laige/error.hpp"
#include "source_watch.hpp"
#include "viewer/edits_text.hpp"

namespace laige::cli {

/// The edits file that the viewer shows and saves. Until edits are saved, a recovery file beside it holds them, so that
/// not even a kill loses them.
class EditsStore {
public:
    /// Without a file that is named, edits go beside `input`, under a name that no file has.
    explicit EditsStore(std::filesystem::path input) : input_(std::move(input)) {}

    /// Names the file, or with an empty path none. `read` must follow.
    void choose(const std::filesystem::path& named);

    const std::filesystem::path& path() const { return path_; }

    /// Whether the file may have changed since it was read. It is cheap enough for every frame.
    bool is_stale() { return watch_.poll(); }

    /// A missing file has no edits. One with errors leaves those that were read before.
    void read();

    /// What the file held when it was last read or written.
    const Overrides& saved() const { return saved_.overrides(); }

    /// What is wrong in the file, in whole lines.
    const std::string& errors() const { return errors_; }

    /// Empty while there is no recovery file.
    const std::filesystem::path& recovery_path() const { return recovery_; }

    /// A recovery file that an earlier run left beside the edits file, or empty.
    std::filesystem::path left_over() const;

    bool unsaved() const { return unsaved_; }

    /// Both take all edits, those from the file too. A failure of this one concerns only the recovery file.
    [[nodiscard]] Result<> update(const Overrides& edits);

    /// `read` comes first, so that what another program has written stays. A file with errors is never replaced.
    [[nodiscard]] Result<> save(const Overrides& edits);

    void drop_recovery();

private:
    std::filesystem::path input_;
    std::filesystem::path named_;
    std::filesystem::path path_;
    std::filesystem::path recovery_;
    SourceWatch watch_;
    std::optional<std::string> on_disk_;  ///< The bytes from which `saved_` or `errors_` came.
    EditsText saved_;
    std::string errors_;
    bool unsaved_ = false;
};

}  // namespace laige::cli
