#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "laige/pack_records.hpp"

namespace laige {

/// The texels that hold one picture's mipmaps. It is empty for a picture that has none.
struct Strip {
    glm::ivec2 size{};
    glm::ivec3 corner{};  ///< With its layer.
};

/// An array texture that holds a texture's pages, their strips, and a white square. The strips lie beneath the pages,
/// or if that makes the layers too tall, on further layers. Those of one page have a run of rows to themselves, so they
/// can be replaced without moving any other.
class AtlasLayout {
public:
    static constexpr int white_side = 3;

    AtlasLayout() = default;

    /// Gives each page's strips their corners.
    AtlasLayout(const TextureRecord& record, std::span<std::vector<Strip>> pages, int largest_side);

    /// Gives corners to a page's new strips, if there is room for them.
    [[nodiscard]] bool replace(std::size_t page, std::span<Strip> strips);

    glm::ivec3 size() const { return size_; }
    /// The square's corner and layer.
    glm::ivec3 white() const { return white_; }

private:
    /// A layer, and a row in it.
    using Row = std::pair<int, int>;
    struct Run {
        Row begin;
        Row end;
    };

    Row shelve(std::span<Strip> strips, Row first) const;
    int shelve_all(std::span<std::vector<Strip>> pages, int spare_rows);

    glm::ivec3 size_{};
    glm::ivec3 white_{};  ///< In each layer that has strips, they start at its row.
    std::vector<Run> runs_;
    Row unused_;  ///< No run has this row, or any after it.
};

}  // namespace laige
