#include "bake/masks.hpp"

#include <algorithm>

namespace laige {
namespace {

/// Lossy files stray this far from grey and from black.
constexpr int tolerance = 16;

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

struct MaskSurvey {
    bool has_colour = false;
    bool has_light = false;
    bool has_clear = false;

    void add(Colour pixel) {
        has_clear = has_clear || pixel.a == 0;
        if (pixel.a == 0) return;
        has_colour = has_colour || brightness_of(pixel) - std::min({pixel.r, pixel.g, pixel.b}) > tolerance;
        has_light = has_light || brightness_of(pixel) > tolerance;
    }

    int share_of(Colour pixel) const {
        if (has_clear && !has_light) return pixel.a;
        if (has_colour) return brightness_of(pixel) > tolerance ? pixel.a : 0;
        return scaled(pixel.g, pixel.a, 255);
    }
};

}  // namespace

void convert_to_greys(std::span<Image> frames, const MaskRules& rules) {
    MaskSurvey survey{.has_colour = rules.is_layer};
    for (Image& frame : frames) {
        // White is what a mask is drawn in, whichever colour its art takes for clear.
        if (rules.colour_key && *rules.colour_key != Colour())
            std::ranges::replace(frame.pixels, *rules.colour_key, transparent);
        for (const Colour pixel : frame.pixels) survey.add(pixel);
    }
    for (Image& frame : frames) {
        for (Colour& pixel : frame.pixels) pixel = grey_of(survey.share_of(pixel), pixel.a);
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
