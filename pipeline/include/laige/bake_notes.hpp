#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "laige/image.hpp"

namespace laige {

/// Small findings of the last bake of some scene files, which spare the next one opening a file or repeating a check.
/// They are apart from its pictures, so a new one costs no copy of those. Several threads may use them.
class BakeNotes {
public:
    struct KnownImage {
        ImageSummary summary;
        bool is_still = false;  ///< Whether the summary is all that its file says of its frames.
    };

    /// Notes on different topics are kept apart. With an empty `cache_folder` none are found or kept.
    BakeNotes(const std::filesystem::path& cache_folder, std::span<const std::filesystem::path> scene_files,
              std::string_view topic);
    ~BakeNotes();

    /// A subject is any bytes, and must hold all that the finding depends on.
    bool has_passed(std::string_view subject);
    void note_passed(std::string_view subject);
    std::optional<KnownImage> image(std::string_view subject);
    void note_image(std::string_view subject, const KnownImage& image);

    /// Keeps those that were found or noted for the next bake, if it can.
    void save();

private:
    struct Store;
    std::unique_ptr<Store> store_;
};

}  // namespace laige
