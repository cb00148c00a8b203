#pragma once

#include <array>
#include <map>
#include <string>

#include "aseprite/document.hpp"

namespace laige::aseprite {

/// A part of the canvas, up to but not including `end`.
struct Area {
    glm::ivec2 start{};
    glm::ivec2 end{};

    std::int64_t pixels() const { return std::int64_t{end.x - start.x} * (end.y - start.y); }
};

/// The part of the canvas that a cel covers, which may have no pixels.
Area area_of(const Cel& cel, const Document& document);

/// Turns cels of any colour mode, and those of tiles, into colours. It borrows the document.
class CelPixels {
public:
    explicit CelPixels(const Document& document) : document_(document) { palette_.fill(transparent); }

    /// Frames must be entered in order, since each changes the palette of the one before.
    void enter(const Frame& frame);

    /// What shows where a background layer has the transparent index.
    Colour background() const;

    /// The cel's colours in `area_of` it.
    Image colours_of(const Cel& cel);

private:
    Colour colour_at(const std::string& pixels, std::int64_t index) const;
    Image colours_of_tiles(const Cel& cel, const std::string& cells, const Area& area);

    const Document& document_;
    std::array<Colour, 256> palette_;
    std::map<std::uint32_t, std::string> tilesets_;  ///< Inflated at their first use.
};

}  // namespace laige::aseprite
