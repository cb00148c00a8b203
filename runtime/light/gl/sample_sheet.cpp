#include "light/gl/sample_sheet.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace laige {

std::optional<glm::ivec2> SampleSheet::take(glm::ivec2 size) {
    if (size.x > most_strips || size.y > rows) return std::nullopt;
    // Few widths leave few bands half empty.
    const int grain = std::max(static_cast<int>(std::bit_floor(static_cast<unsigned>(size.x))) / 4, 1);
    const int strips = (size.x + grain - 1) / grain * grain;
    const auto last = std::ranges::find(bands_.rbegin(), bands_.rend(), strips, &Band::strips);
    Band* band = last == bands_.rend() || last->rows_used + size.y > rows ? nullptr : &*last;
    if (!band) {
        const int first = strips_across();
        if (first + strips > most_strips) return std::nullopt;
        band = &bands_.emplace_back(Band{first, strips});
        strips_.resize(std::max(strips_.size(), std::size_t{rows} * strips_across()));
    }
    band->rows_used += size.y;
    return glm::ivec2(band->first_strip, band->rows_used - size.y);
}

void SampleSheet::list_used(std::vector<Band>& used) const {
    used.clear();
    for (const Band& band : bands_) {
        if (used.empty() || std::abs(band.rows_used - used.back().rows_used) > rows / 8) {
            used.push_back(band);
        } else {
            used.back().strips += band.strips;
            used.back().rows_used = std::max(used.back().rows_used, band.rows_used);
        }
    }
}

}  // namespace laige
