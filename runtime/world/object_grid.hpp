#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "laige/camera.hpp"
#include "world/object_set.hpp"

namespace laige {

/// A spatial hash that finds the objects near a view without visiting the rest. Each object is in one square, the
/// smallest of those that double in size which is as wide as the object. Objects in different planes move apart, as
/// parallax layers do.
class ObjectGrid {
public:
    ObjectGrid(std::size_t objects, std::size_t planes);

    /// The object covers up to `reach` pixels round `pixel`. An object keeps its plane.
    void place(std::uint32_t object, std::uint32_t plane, glm::dvec2 pixel, double reach);
    void erase(std::uint32_t object, std::uint32_t plane);

    /// Inserts at least all of the plane's objects that meet the view, if they reach `stretch` times as far.
    void find(std::uint32_t plane, const PixelBox& view, glm::dvec2 stretch, ObjectSet& found) const;

private:
    static constexpr int size_count = 32;

    struct Link {
        std::uint32_t bucket = no_index;
        std::uint32_t previous = no_index;
        std::uint32_t size = 0;
    };

    std::uint32_t bucket_of(std::uint32_t plane, int size, glm::i64vec2 square) const;

    std::vector<std::uint32_t> buckets_;  ///< Each has its first object.
    std::vector<std::uint32_t> next_;
    std::vector<Link> links_;
    std::vector<std::array<std::uint32_t, size_count>> counts_;  ///< By plane and size of square.
    ObjectSet placed_;
    std::size_t placed_count_ = 0;
    PixelBox extent_;  ///< Round all that was ever placed.
};

}  // namespace laige
