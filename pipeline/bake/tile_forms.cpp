#include "bake/tile_forms.hpp"

#include <algorithm>

namespace laige {

FormRules form_rules_of(const Scene& scene) {
    const auto grounds = std::ranges::count(scene.tilemaps, TilemapKind::ground, &TilemapDefinition::kind);
    return {scene.projection, scene.filter, grounds > 0, grounds > 0 && grounds == std::ssize(scene.tilemaps)};
}

TileForms forms_of(Picture picture, glm::dvec2 pivot, const FormRules& rules) {
    TileForms forms{shape_of(picture, pivot, rules.projection), {}, {}};
    // The linear filter would open a gap between floors or blocks on any tilemap.
    const bool always_grown = rules.has_only_ground || (rules.filter == Filter::linear && forms.shape.tessellates);
    if (rules.has_ground || always_grown) {
        const BlockFaces faces(rules.projection, pivot + glm::dvec2(forms.shape.top.value_or(glm::ivec2(0))));
        forms.grown = trim(grow(picture, rules.filter, forms.shape.top ? &faces : nullptr), rules.filter);
    }
    if (!always_grown) forms.plain = trim(std::move(picture), rules.filter);
    return forms;
}

}  // namespace laige
