#include "bake/recipe.hpp"

namespace laige {
namespace {

/// The commonest slip is to give a finished isometric tile as `top`, which would be projected a second time.
bool looks_pre_drawn(const Image& image) {
    const glm::ivec2 last = image.size - 1;
    return image.size.x != image.size.y && image[image.size / 2].a != 0 &&
           (image[{0, 0}].a | image[{last.x, 0}].a | image[{0, last.y}].a | image[last].a) == 0;
}

void add_masks(const Recipe& recipe, Cut& cut, PixelStore& pixels) {
    const auto mask_of = [&](const Picture& greys, const AtlasPicture& art) {
        return store_mask({shares_in(greys.image), greys.corner}, art, pixels);
    };
    const Picture greys = recipe.cutout.cut_in_greys();
    if (cut.plain) cut.plain_mask = mask_of(greys, *cut.plain);
    // The edge that grows is as unlit as the pixels that it grows from, or floors would have dark seams.
    if (cut.grown)
        cut.grown_mask = mask_of(grow(greys, std::get<Recipe::Tile>(recipe.form).rules.filter, nullptr), *cut.grown);
}

}  // namespace

Digest Recipe::digest() const {
    Hasher hasher("recipe");
    hasher.add(cutout.digest(), form.index());
    // A new field stops this from compiling until it is named here.
    if (const auto* trimmed = std::get_if<Trimmed>(&form)) {
        const auto& [filter] = *trimmed;
        hasher.add(filter);
    } else if (const auto* tile = std::get_if<Tile>(&form)) {
        const auto& [pivot, rules] = *tile;
        const auto& [projection, filter, has_ground, has_only_ground] = rules;
        static_assert(sizeof projection == 5 * sizeof(double));
        hasher.add(pivot, projection.axis_x(), projection.axis_y(), projection.step(), filter, has_ground,
                   has_only_ground);
    }
    return hasher.digest();
}

Cut Recipe::follow(PixelStore& pixels) const {
    Picture picture = cutout.cut();
    Cut cut;
    if (const auto* trimmed = std::get_if<Trimmed>(&form)) {
        cut.plain = store(trim(std::move(picture), trimmed->filter), pixels);
    } else if (const auto* tile = std::get_if<Tile>(&form)) {
        auto [shape, grown, plain] = forms_of(std::move(picture), tile->pivot, tile->rules);
        if (plain) cut.plain = store(std::move(*plain), pixels);
        if (grown) cut.grown = store(std::move(*grown), pixels);
        cut.shape = shape;
    } else {
        cut.looks_pre_drawn = looks_pre_drawn(picture.image);
        cut.plain = store(std::move(picture), pixels);
    }
    if (cutout.mask != nullptr) add_masks(*this, cut, pixels);
    return cut;
}

}  // namespace laige
