#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <span>

#include "file_changes.hpp"

namespace laige::cli {

/// Notices that files differ from what was last read: written, replaced, removed or newly there. It looks at them when
/// the system reports a change, and now and then for changes that go unreported, as on a network drive.
class SourceWatch {
public:
    /// Call it before the files are read, so that a save during the reading counts as a change.
    void begin_reading();

    /// Names files that the reading has needed.
    void add(std::span<const std::filesystem::path> paths);

    /// Whether a file has changed, and all have then been still for a moment. It is cheap enough for every frame.
    bool poll();

    /// Sleeps until `poll` would be true.
    void wait();

    std::size_t size() const { return files_.size(); }

private:
    using Clock = std::chrono::steady_clock;

    struct File {
        FileVersion read;
        FileVersion seen;  ///< At the last look.
    };
    using Files = std::map<std::filesystem::path, File>;

    Clock::time_point next_look() const;

    Files files_;
    Files earlier_;  ///< Those of the reading before, as they were when this one began.
    ChangeListener listener_;
    bool stirring_ = true;  ///< Whether something may have changed since the files were last found still.
    std::chrono::system_clock::time_point began_;
    Clock::time_point last_look_;
};

}  // namespace laige::cli
