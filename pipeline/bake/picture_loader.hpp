#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "bake/picture.hpp"
#include "laige/bake.hpp"
#include "laige/scene.hpp"

namespace laige {

/// A picture, and what trimming by its packer must not change.
struct LoadedFrame {
    Picture picture;
    glm::ivec2 full_size{};
    std::optional<glm::dvec2> pivot;
};

/// The frames of one source, each cut out only when it is asked for.
struct Sheet {
    std::vector<ImageSource> frames;
    std::size_t columns = 0;
};

/// Reads each image file once. Errors go to the diagnostics, and give nothing.
class PictureLoader {
public:
    explicit PictureLoader(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    /// Decodes the scenes' files on all cores. Their errors wait for their first use.
    void read_ahead(std::span<const Scene> scenes, const ProgressListener& listener);

    std::optional<Sheet> lay_out(const FrameSource& source);
    std::optional<LoadedFrame> load(const ImageSource& source);

private:
    const Image* image_of(const ImageSource& source);
    std::optional<ImageRect> rect_of(const ImageSource& source);

    Diagnostics& diagnostics_;
    struct File {
        Result<Image> image;
        bool reported = false;
    };
    std::map<std::filesystem::path, File> files_;
};

}  // namespace laige
