#include "gl/height_map_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "frame/map_gradient.hpp"
#include "gl/data_texture.hpp"

namespace laige::height_map_table {

void append(const Pack& pack, std::uint32_t map, std::vector<std::uint32_t>& words) {
    constexpr std::size_t per_texel = DataTexture::texel_size / sizeof(std::uint32_t);
    const HeightMapRecord& record = pack.tables().height_maps[map];
    const auto levels = pack.height_levels(map);
    std::vector<MapGradient> gradients(levels.size());
    float steepest = 1;
    for (int index = 0; MapGradient & gradient : gradients) {
        gradient = gradient_at(record, levels, {index % record.width, index / record.width});
        steepest = std::max({steepest, std::abs(gradient[0].value_or(0)), std::abs(gradient[1].value_or(0))});
        ++index;
    }

    // An even number of units, since a wall's gradient is half as steep across as down.
    const float unit = steepest / (INT8_MAX - 1);
    const auto byte_of = [unit](std::optional<float> gain) {
        return static_cast<std::uint32_t>(gain ? static_cast<int>(*gain / unit + std::copysign(0.5F, *gain))
                                               : no_gradient) &
               UINT8_MAX;
    };
    std::size_t next = words.size();
    words.resize(next + (levels.size() / per_texel + 2) * per_texel);
    for (const float value : {record.lowest, record.unit, static_cast<float>(record.width), unit})
        words[next++] = std::bit_cast<std::uint32_t>(value);
    for (std::size_t index = 0; index < levels.size(); ++index)
        words[next++] = levels[index] | byte_of(gradients[index][0]) << 16 | byte_of(gradients[index][1]) << 24;
}

}  // namespace laige::height_map_table
