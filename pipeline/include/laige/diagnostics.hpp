#pragma once

#include <atomic>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace laige {

/// Lines and columns count from 1, and columns count bytes.
struct Location {
    std::shared_ptr<const std::string> file;
    int line = 1;
    int column = 1;

    static Location start_of(const std::filesystem::path& path);
};

/// Collects a run's errors, so that one run reports all it can find. Several threads may add to it.
class Diagnostics {
public:
    static constexpr std::size_t most_kept = 200;

    /// Says the cause, then after a semicolon the fix if one is known. An exact repeat is dropped.
    void error(const Location& where, std::string message);

    /// Reports a name that is not among `known`, with the nearest that is.
    void unknown(const Location& where, std::string_view what, std::string_view name,
                 std::span<const std::string_view> known);

    bool ok() const { return count_ == 0; }
    std::size_t count() const { return count_; }

    /// A line for each error, as `file:line:column: error: message`, in the order of the source.
    std::string report() const;

private:
    struct Entry {
        std::string file;
        int line;
        int column;
        std::string message;

        auto operator<=>(const Entry&) const = default;
    };

    std::set<Entry> entries_;
    std::atomic<std::size_t> count_ = 0;
    std::mutex adding_;
};

/// Users' text, with control characters spelt out so that a terminal shows it and does not obey it.
std::string printable(std::string_view text);

/// `printable`, in quotes and cut to a readable length.
std::string quote(std::string_view text);

/// The candidate that `name` is most likely a misspelling of, or empty.
std::string_view nearest(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace laige
