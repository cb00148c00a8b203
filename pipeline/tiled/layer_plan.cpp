#include "tiled/layer_plan.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "internal/limits.hpp"
#include "tiled/settings.hpp"

namespace laige::tiled {
namespace {

LayerSettings own_settings(const MapLayer& layer) {
    const Element given = layer_settings_among(layer.properties, layer.where);
    if (given.has("laige.unlit") && layer.type != LayerType::image)
        throw Fault(layer.where, "'laige.unlit' is for an image layer, a tileset, a tile or a tile object");
    if (given.has("laige.hidden_in_fog") && layer.type != LayerType::objects)
        throw Fault(layer.where, "'laige.hidden_in_fog' is for objects, their layer, their tile or their tileset");
    const auto whole = [&](std::string_view name, int low, int high) {
        return given.has(name) ? std::optional(given.integer(name, low, high)) : std::nullopt;
    };
    LayerSettings settings;
    if (!given.text("laige.kind").empty())
        settings.kind =
            static_cast<LayerKind>(given.choice("laige.kind", {"ground", "overlay", "upright", "water", "data"}));
    settings.height = whole("laige.height", -max_height, max_height);
    settings.base = whole("laige.base", -max_height, max_height);
    settings.layer = whole("laige.layer", min_layer, max_layer);
    if (given.has("laige.lift")) settings.lift = given.number("laige.lift", 0, -max_height, max_height);
    return settings;
}

void fall_back(LayerSettings& settings, const LayerSettings& other) {
    if (!settings.kind) settings.kind = other.kind;
    if (!settings.height) settings.height = other.height;
    if (!settings.base) settings.base = other.base;
    if (!settings.lift) settings.lift = other.lift;
    if (!settings.layer) settings.layer = other.layer;
}

LayerSettings settings_for(const MapLayer& layer, std::span<const NamedSettings> given, ImportContext& context) {
    LayerSettings settings;
    for (const std::string* name : {&layer.name, &layer.given_name}) {
        if (const auto found = std::ranges::find(given, *name, &NamedSettings::name); found != given.end())
            fall_back(settings, found->settings);
    }
    context.attempt([&] {
        fall_back(settings, own_settings(layer));
        if (layer.type == LayerType::image && settings.kind.value_or(LayerKind::data) != LayerKind::data)
            throw Fault(layer.where, quote(layer.name) + " is an image layer, and the only kind for that is 'data'");
    });
    return settings;
}

/// A layer between two that share layer 0 can only keep its place by joining them.
void join_world(const MapLayer& layer, bool over_uprights, LayerSettings& settings) {
    if (layer.type == LayerType::image) {
        throw Fault(layer.where, fmt::format("the image layer {} lies between layers that have a kind; move it below "
                                             "or above them, or give it a 'layer'",
                                             quote(layer.name)));
    }
    settings.kind = over_uprights || layer.type == LayerType::objects ? LayerKind::upright : LayerKind::overlay;
}

void number_layers(const Map& map, std::vector<LayerPlan>& plans, ImportContext& context) {
    std::vector<std::size_t> drawn;
    for (std::size_t index = 0; index < plans.size(); ++index) {
        LayerPlan& plan = plans[index];
        plan.number = plan.settings.layer.value_or(0);
        if (map.layers[index].type != LayerType::group && !plan.is_data() && !plan.settings.layer)
            drawn.push_back(index);
    }
    const auto shares = [&](std::size_t index) { return plans[index].stands_in_world(); };
    const auto count = static_cast<int>(drawn.size());
    int first = static_cast<int>(std::ranges::find_if(drawn, shares) - drawn.begin());
    int last = static_cast<int>(drawn.rend() - std::ranges::find_if(drawn.rbegin(), drawn.rend(), shares)) - 1;
    if (first == count) first = last = std::max(0, count - 1 - max_layer);
    bool over_uprights = false;
    for (int place = 0; place < count; ++place) {
        const MapLayer& layer = map.layers[drawn[place]];
        LayerPlan& plan = plans[drawn[place]];
        plan.number = place - std::clamp(place, first, last);
        if (plan.number < min_layer || plan.number > max_layer)
            throw Fault(layer.where, "at most 512 layers fit below those that have a kind, and 511 above");
        if (place > first && place < last && !plan.settings.kind)
            context.attempt([&] { join_world(layer, over_uprights, plan.settings); });
        over_uprights = over_uprights || (layer.type == LayerType::tiles && plan.settings.kind == LayerKind::upright);
    }
}

}  // namespace

std::vector<LayerPlan> plan_layers(const Map& map, std::span<const NamedSettings> given, ImportContext& context) {
    std::vector<std::string_view> names;
    std::vector<LayerPlan> plans;
    for (const MapLayer& layer : map.layers) {
        names.emplace_back(layer.name);
        LayerPlan plan{settings_for(layer, given, context)};
        if (layer.group) fall_back(plan.settings, plans[*layer.group].settings);
        if (layer.type == LayerType::image && !plan.is_data()) plan.settings.kind.reset();
        plans.push_back(plan);
    }
    for (const NamedSettings& named : given) {
        if (std::ranges::find(names, named.name) == names.end())
            context.diagnostics().unknown(named.where, "layer", named.name, names);
    }
    number_layers(map, plans, context);
    return plans;
}

std::optional<double> step_of(const Map& map) {
    const Element given = map_settings_among(map.properties, map.where);
    if (!given.has("laige.step")) return std::nullopt;
    return given.number("laige.step", 0, limits::step.low, limits::step.high);
}

}  // namespace laige::tiled
