#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <span>

namespace laige::cli {

/// Notices, by polling, that files differ from what was last read: written, replaced, removed or newly there.
class SourceWatch {
public:
    static constexpr std::chrono::milliseconds interval{100};

    /// Call it before the files are read, so that a save during the reading counts as a change.
    void begin_reading();

    /// Names files that the reading has needed.
    void add(std::span<const std::filesystem::path> paths);

    /// Whether a file has changed, and all have then been still for an interval. Sooner calls cost nothing.
    bool poll();

    std::size_t size() const { return read_.size(); }

private:
    /// All zero for a missing file.
    struct Version {
        std::uint64_t inode = 0;
        std::int64_t size = 0;
        std::chrono::nanoseconds changed{};

        bool operator==(const Version&) const = default;
    };
    using Versions = std::map<std::filesystem::path, Version>;

    static Version version_of(const std::filesystem::path& path);
    Versions look() const;

    Versions read_;
    Versions seen_;  ///< At the last look.
    std::chrono::system_clock::time_point began_;
    std::chrono::steady_clock::time_point next_look_;
};

}  // namespace laige::cli
