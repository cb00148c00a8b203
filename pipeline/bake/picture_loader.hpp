#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "bake/cutting.hpp"
#include "laige/bake.hpp"
#include "laige/scene.hpp"

namespace laige {

/// A part of an image file that is known to be there. It lasts as long as its loader.
struct Cutout {
    const Image* file = nullptr;
    ImageRect rect;
    ImageSource source;

    std::size_t pixels() const { return static_cast<std::size_t>(rect.size.x) * rect.size.y; }

    /// Before a packer trimmed it.
    glm::ivec2 full_size() const;

    /// Any thread may call it.
    Picture cut() const;
};

/// The frames of one source, each cut out only when it is asked for.
struct Sheet {
    std::vector<ImageSource> frames;
    std::size_t columns = 0;
};

/// Decodes an image file once for each set of layers. Errors go to the diagnostics, and give nothing.
class PictureLoader {
public:
    explicit PictureLoader(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    /// Decodes the scenes' files on all cores. Their errors wait for their first use.
    void read_ahead(std::span<const Scene> scenes, const ProgressListener& listener);

    std::optional<Sheet> lay_out(const FrameSource& source);
    std::optional<Cutout> locate(const ImageSource& source);

private:
    const Image* image_of(const ImageSource& source);
    std::optional<ImageRect> rect_of(const ImageSource& source);

    Diagnostics& diagnostics_;
    struct File {
        Result<std::vector<Image>> frames;
        bool reported = false;
    };
    std::map<std::pair<std::filesystem::path, std::vector<std::string>>, File> files_;
};

}  // namespace laige
