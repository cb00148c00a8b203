#include "held.hpp"

namespace laige::capi {

/// A `Property` with its alternatives side by side.
struct FlatProperty {
    FlatProperty() = default;

    explicit FlatProperty(const Property& property) : kind(static_cast<PropertyKind>(property.index())) {
        if (const auto* value = std::get_if<bool>(&property)) boolean = *value;
        if (const auto* value = std::get_if<std::int64_t>(&property)) real = static_cast<double>(integer = *value);
        if (const auto* value = std::get_if<double>(&property)) real = *value;
        if (const auto* value = std::get_if<std::string_view>(&property)) text = *value;
    }

    Property chosen() const { return std::array<Property, 5>{{{}, boolean, integer, real, text}}[index_of(kind)]; }

    PropertyKind kind = PropertyKind::null;
    bool boolean = false;
    std::int64_t integer = 0;
    double real = 0;
    std::string_view text;
};
static_assert(std::variant_size_v<Property> == enumerator_count<PropertyKind>);

LAIGE_MIRROR(laige_value, FlatProperty) {
    LAIGE_FIELD(kind);
    LAIGE_FIELD(boolean);
    LAIGE_FIELD(integer);
    LAIGE_FIELD(real);
    if (cpp.kind == PropertyKind::text) LAIGE_FIELD(text);
}

namespace {

Result<Properties> properties_of(laige_world* world, laige_object_id id) {
    return cpp(world).objects().get(to_cpp(id)).map([](const Object& object) { return object.properties; });
}

Result<> put_properties(const Properties& all, laige_property* out, std::size_t capacity, std::size_t* count) {
    return put_items(all.size(), out, capacity, count, [&](std::size_t index) {
        return laige_property{to_c<laige_string>(all.name_at(index)),
                              to_c<laige_value>(FlatProperty(all.value_at(index)))};
    });
}

}  // namespace
}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_value laige_value_default() {
    return default_of<laige_value>();
}

laige_status laige_scene_property(laige_world* world, const char* name, laige_value* value) {
    return LAIGE_CHECK(world, name, value).then([&] { put(FlatProperty(cpp(world).properties()[name]), value); });
}

laige_status laige_tile_property(laige_world* world, laige_tile_id tile, const char* name, laige_value* value) {
    return LAIGE_CHECK(world, name, value).then([&] {
        put(FlatProperty(cpp(world).properties(to_cpp(tile))[name]), value);
    });
}

laige_status laige_tilemap_property(laige_world* world, laige_tilemap_id tilemap, const char* name,
                                    laige_value* value) {
    return LAIGE_CHECK(world, name, value).then([&] {
        put(FlatProperty(cpp(world).properties(to_cpp(tilemap))[name]), value);
    });
}

laige_status laige_object_property(laige_world* world, laige_object_id id, const char* name, laige_value* value) {
    return LAIGE_CHECK(world, name, value).then([&] {
        return properties_of(world, id).map([&](const Properties& all) { put(FlatProperty(all[name]), value); });
    });
}

laige_status laige_scene_list_properties(laige_world* world, laige_property* properties, size_t capacity,
                                         size_t* count) {
    return LAIGE_CHECK(world, array(properties, capacity), count).then([&] {
        return put_properties(cpp(world).properties(), properties, capacity, count);
    });
}

laige_status laige_tile_list_properties(laige_world* world, laige_tile_id tile, laige_property* properties,
                                        size_t capacity, size_t* count) {
    return LAIGE_CHECK(world, array(properties, capacity), count).then([&] {
        return put_properties(cpp(world).properties(to_cpp(tile)), properties, capacity, count);
    });
}

laige_status laige_tilemap_list_properties(laige_world* world, laige_tilemap_id tilemap, laige_property* properties,
                                           size_t capacity, size_t* count) {
    return LAIGE_CHECK(world, array(properties, capacity), count).then([&] {
        return put_properties(cpp(world).properties(to_cpp(tilemap)), properties, capacity, count);
    });
}

laige_status laige_object_list_properties(laige_world* world, laige_object_id id, laige_property* properties,
                                          size_t capacity, size_t* count) {
    return LAIGE_CHECK(world, array(properties, capacity), count).then([&] {
        return properties_of(world, id).and_then(
            [&](const Properties& all) { return put_properties(all, properties, capacity, count); });
    });
}

laige_status laige_object_set_property(laige_world* world, laige_object_id id, const char* name,
                                       const laige_value* value) {
    return LAIGE_CHECK(world, name, value).then([&] {
        return cpp(world).objects().set_property(to_cpp(id), name, to_cpp(*value).chosen());
    });
}
