#include "bake/masks.hpp"

#include <algorithm>

namespace laige {
namespace {

/// Lossy files stray this far from grey and from black.
constexpr int tolerance = 16;

/// Pixels of a kind are strays unless there is more than one to this many that are not black.
constexpr std::int64_t stray_ratio = 16;

/// How far a lossy file's ripples spread from an edge.
constexpr int ripple_reach = 8;

int brightness_of(Colour pixel) {
    return std::max({pixel.r, pixel.g, pixel.b});
}

Colour grey_of(int level, int alpha) {
    const auto own = static_cast<std::uint8_t>(level);
    return {own, own, own, static_cast<std::uint8_t>(alpha)};
}

/// `level` times `part` over `whole`, which is no less than `level`.
int scaled(int level, int part, int whole) {
    return whole == 0 ? 0 : (level * part + whole / 2) / whole;
}

int greatest_share_round(const Image& coloured, glm::ivec2 at, int reach) {
    int share = 0;
    for (int y = at.y - reach; y <= at.y + reach; ++y) {
        for (int x = at.x - reach; x <= at.x + reach; ++x) {
            const Colour near = coloured.contains({x, y}) ? coloured[{x, y}] : transparent;
            share = std::max(share, scaled(std::min(near.g, near.a), 255, near.a));
        }
    }
    return share;
}

/// Whether it is under half as bright as a pixel near it.
bool is_ripple(const Image& mask, glm::ivec2 at) {
    const int twice = 2 * brightness_of(mask[at]);
    for (int y = at.y - ripple_reach; twice < UINT8_MAX && y <= at.y + ripple_reach; ++y) {
        for (int x = at.x - ripple_reach; x <= at.x + ripple_reach; ++x) {
            if (mask.contains({x, y}) && brightness_of(mask[{x, y}]) > twice) return true;
        }
    }
    return false;
}

struct MaskSurvey {
    bool is_layer = false;
    bool has_clear = false;
    std::int64_t light = 0;
    std::int64_t coloured = 0;
    std::int64_t nearly_black = 0;

    void add(Colour pixel) {
        has_clear = has_clear || pixel.a == 0;
        const int brightness = brightness_of(pixel);
        if (pixel.a == 0 || brightness == 0) return;
        ++(brightness > tolerance ? light : nearly_black);
        // Off-white is grey.
        if (brightness - std::min({pixel.r, pixel.g, pixel.b}) > std::max(tolerance, brightness / 8)) ++coloured;
    }

    bool is_common(std::int64_t count) const { return count * stray_ratio > light; }

    int share_of(const Image& mask, glm::ivec2 at) const {
        const Colour pixel = mask[at];
        if (has_clear && light == 0) return pixel.a;
        if (!is_layer && !is_common(coloured)) return scaled(pixel.g, pixel.a, 255);
        const bool is_lossy = !is_layer && !has_clear && is_common(nearly_black);
        return brightness_of(pixel) <= tolerance || (is_lossy && is_ripple(mask, at)) ? 0 : pixel.a;
    }
};

}  // namespace

void convert_to_greys(std::span<Image> frames, const MaskRules& rules) {
    MaskSurvey survey{.is_layer = rules.is_layer};
    for (Image& frame : frames) {
        // White is what a mask is drawn in, whichever colour its art takes for clear.
        if (rules.colour_key && *rules.colour_key != Colour())
            std::ranges::replace(frame.pixels, *rules.colour_key, transparent);
        for (const Colour pixel : frame.pixels) survey.add(pixel);
    }
    for (Image& frame : frames) {
        const Image mask = frame;
        for (glm::ivec2 at{}; at.y < mask.size.y; ++at.y) {
            for (at.x = 0; at.x < mask.size.x; ++at.x) frame[at] = grey_of(survey.share_of(mask, at), mask[at].a);
        }
    }
}

Image coloured_with(const Image& greys, Image art) {
    std::ranges::transform(art.pixels, greys.pixels, art.pixels.begin(), [](Colour own, Colour grey) {
        return grey_of(scaled(grey.g, own.a, std::max(own.a, grey.a)), own.a);
    });
    return art;
}

Image shares_in(const Image& coloured) {
    Image shares(coloured.size, transparent);
    for (glm::ivec2 at{}; at.y < coloured.size.y; ++at.y) {
        for (at.x = 0; at.x < coloured.size.x; ++at.x) {
            const int share = greatest_share_round(coloured, at, coloured[at].a == 0 ? 1 : 0);
            shares[at] = grey_of(share, share);
        }
    }
    return shares;
}

std::optional<AtlasPicture> store_mask(const Picture& shares, const AtlasPicture& art, PixelStore& pixels) {
    Picture part{{art.size, transparent}, art.corner};
    for (glm::ivec2 at{}; at.y < art.size.y; ++at.y) {
        for (at.x = 0; at.x < art.size.x; ++at.x) {
            const glm::ivec2 from = at + art.corner - shares.corner;
            if (shares.image.contains(from)) part.image[at] = shares.image[from];
        }
    }
    if (std::ranges::all_of(part.image.pixels, [](Colour share) { return share.a == 0; })) return std::nullopt;
    return store(trim(std::move(part), Filter::linear), pixels);
}

}  // namespace laige
