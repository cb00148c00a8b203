#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "file_changes.hpp"
#include "laige/file_version.hpp"
#include "laige/scene.hpp"

namespace laige::cli {

/// Notices that files differ from what was last read: written, replaced, removed or newly there. It looks at them when
/// the system reports a change, and now and then for changes that go unreported, as on a network drive.
class SourceWatch {
public:
    /// Call it before the files are read, so that a save during the reading counts as a change.
    void begin_reading();

    /// Names files that the reading has needed.
    void add(std::span<const std::filesystem::path> paths);

    /// Names where it has looked in vain.
    void add(const PossibleSources& possible);

    /// Whether a file has changed, and all have then been still for a moment. It is cheap enough for every frame.
    bool poll();

    /// Sleeps until `poll` would be true.
    void wait();

    std::size_t size() const { return files_.size(); }

private:
    using Clock = std::chrono::steady_clock;

    struct File {
        std::filesystem::path path;
        FileVersion read;
        FileVersion seen;  ///< At the last look.
    };
    using Files = std::unordered_map<std::filesystem::path::string_type, File>;

    struct Search {
        FileSearch search;
        std::optional<FileVersion> folder{};  ///< When it was last searched, if any change since then must show.
    };

    Clock::time_point next_look() const;
    void search_again();
    void listen();
    bool look();

    Files files_;
    Files earlier_;  ///< Those of the reading before, as they were when this one began.
    std::vector<Search> searches_;
    ChangeListener listener_;
    bool must_listen_anew_ = true;
    bool stirring_ = true;  ///< Whether something may have changed since the files were last found still.
    std::chrono::system_clock::time_point began_;
    Clock::time_point last_look_;
    Clock::time_point next_search_;
};

}  // namespace laige::cli
