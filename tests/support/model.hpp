#pragma once

#include <functional>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <glm/vec3.hpp>

#include "laige/image.hpp"
#include "laige/kinds.hpp"
#include "laige/pack_records.hpp"
#include "support/workspace.hpp"

// A world as plain 3D data, from which a test gets both a scene to bake and, by a ray cast, its true picture.
namespace laige::test {

inline constexpr Colour backdrop{255, 0, 255, 255};

struct Paint {
    Image top;
    Image left;
    Image right;
    bool pre_drawn = false;  ///< Baked as one picture of a block a step high.
    Slope slope{};           ///< Its own, which its columns must have too.
};

struct Column {
    int paint = 0;
    int height = 0;
    Slope slope{};
};

struct Ground {
    std::map<std::pair<int, int>, Column> columns;
    int base = 0;
    int layer = 0;
    std::uint8_t alpha = 255;
};

/// Boxes of one paint.
struct Solid {
    /// What the scene gives the baker.
    enum class Art : std::uint8_t { textures, picture, picture_for_each_turn, height_map };

    std::vector<SolidBox> boxes;  ///< From `at`.
    glm::ivec3 at{};
    int paint = 0;
    Art art = Art::textures;
    bool is_tile = true;  ///< Otherwise an object.
    std::uint8_t alpha = 255;
};

struct Seen;

struct Billboard {
    Image image;
    glm::dvec2 pivot{};
    glm::dvec3 at{};
    int layer = 0;
    Blend blend = Blend::alpha;
    bool lies_at_its_height = false;  ///< Baked as a tile of an overlay, on the cell under `at`.
    bool follows_ground = false;      ///< Baked without its z.
    Colour silhouette = transparent;
    /// In place of its heights: whether the solid thing at a pixel hides it there.
    std::function<bool(const Seen&)> is_behind{};
};

struct Model {
    glm::dvec2 axis_x{32, 16};
    glm::dvec2 axis_y{-32, 16};
    double step = 16;
    std::string settings;  ///< More top-level lines of the scene.
    std::vector<Paint> paints;
    std::vector<Ground> grounds;
    std::vector<Billboard> billboards;
    std::vector<Solid> solids;
};

/// Of a point within a column.
double height_in(const Column& column, glm::dvec2 within);

/// Writes the art, and gives the scene's text. Things are named `paint0`, `ground0`, `solid0`, `thing0` and so on.
std::string scene_of(const Model& model, const Workspace& workspace);

/// Seeded parts for models.
class Maker {
public:
    explicit Maker(unsigned seed) : random_(seed) {}

    int between(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }
    Colour colour();

    /// Each face has four colours, so that a turned or mirrored texture shows.
    Paint paint(bool pre_drawn = false);

    /// Eight by eight cells from `corner` with heights from `low` to `high` in patches, and three paints.
    Model terrain(int low, int high, bool pre_drawn = false, glm::ivec2 corner = {0, 0});

    /// Stands figures near the middle of random cells.
    void populate(Model& model, int count, std::size_t ground = 0);

    Billboard figure(glm::dvec3 at);

private:
    Image quartered(glm::ivec2 size);

    std::mt19937 random_;
};

}  // namespace laige::test
