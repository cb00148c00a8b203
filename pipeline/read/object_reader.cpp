#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "read/clip_reader.hpp"
#include "read/light_reader.hpp"
#include "read/name_index.hpp"
#include "read/prefabs.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

constexpr double default_speed = 0.02;

glm::vec2 read_direction(const yaml::Value& value) {
    if (value.is_list()) return value.number_pair(limits::coordinate).value_or(glm::dvec2(1, 0));
    const double angle = static_cast<double>(read_direction_name(value).value_or(0)) * std::numbers::pi / 4;
    return {std::lround(std::cos(angle)), std::lround(std::sin(angle))};
}

class ObjectReader {
public:
    ObjectReader(const Scene& scene, std::span<const Prefab> prefabs, const std::optional<ForeignSpace>& space)
        : scene_(scene),
          space_(space),
          sprites_(scene.sprites, "sprite"),
          materials_(scene.materials, "material"),
          parallax_(scene.parallax, "parallax layer"),
          prefabs_(prefabs, "prefab") {}

    /// Within a prefab, positions are `relative` to the parent.
    std::vector<Member> read_all(const yaml::Value& list, bool relative) const {
        std::vector<Member> members;
        for (const yaml::Value& item : list.items()) members.push_back(read(item, relative));
        return members;
    }

    /// An entry of `lights`.
    ObjectDefinition read_lamp_object(const yaml::Value& value) const {
        const yaml::Fields fields(value, {"name", "at", "radius", "colour", "intensity", "flicker", "shadows"});
        const Point point = read_position(fields.require("at"), false);
        Lamp lamp = read_lamp_settings(fields);
        if (!point.has_z) lamp.at = usual_object_lamp;
        ObjectDefinition object;
        object.name = fields["name"].text().value_or("");
        object.where = value.where();
        object.at = point.at;
        object.on_ground = !point.has_z;
        object.lamp = lamp;
        return object;
    }

private:
    Point read_position(const yaml::Value& value, bool relative) const {
        if (!space_) return read_point(value);
        constexpr double any = 1e15;
        glm::dvec3 foreign{};
        const auto parts = value.tuple(3, 3, "three numbers, since the scene has 'object_axes'");
        for (int axis = 0; const yaml::Value& part : parts) foreign[axis++] = part.number(-any, any).value_or(0);
        const glm::dvec3 at = relative ? space_->offset_to_world(foreign) : space_->to_world(foreign);
        if (parts.empty()) return {};
        if (std::abs(at.x) <= max_coordinate && std::abs(at.y) <= max_coordinate && std::abs(at.z) <= max_height)
            return {at, true};
        value.error(
            fmt::format("{} converts to ({:g}, {:g}, {:g}), outside the world; check the units of 'object_axes'",
                        quote(value.key()), at.x, at.y, at.z));
        return {};
    }

    std::vector<glm::dvec3> read_points(const yaml::Value& list, const ObjectDefinition& object, bool relative) const {
        std::vector<glm::dvec3> points;
        for (const yaml::Value& item : list.items()) {
            const Point point = read_position(item, relative);
            if (point.has_z && object.on_ground)
                item.error(fmt::format("{} has a z, so 'at' needs one too", quote(list.key())));
            points.push_back(point.has_z ? point.at - object.at : glm::dvec3(glm::dvec2(point.at - object.at), 0));
        }
        return points;
    }

    void read_path(const yaml::Value& value, ObjectDefinition& object, bool relative) const {
        if (!value) return;
        const yaml::Fields fields(value, {"points", "speed", "mode"});
        object.path = read_points(fields.require("points"), object, relative);
        object.speed = fields["speed"].number(limits::speed).value_or(default_speed);
        object.playback = read_playback(fields["mode"]);
    }

    void read_outline(const yaml::Fields& fields, ObjectDefinition& object, bool relative) const {
        object.size = fields["size"].number_pair(0, 2 * max_coordinate).value_or(object.size);
        object.points = read_points(fields["points"], object, relative);
        if (fields["size"]) object.outline = Outline::rectangle;
        if (fields["points"]) object.outline = Outline::polygon;
        object.outline = fields["outline"]
                             .choice<Outline>({"point", "rectangle", "ellipse", "polygon", "polyline"})
                             .value_or(object.outline);
    }

    ClipId read_clip_name(const yaml::Value& value, SpriteId sprite) const {
        // A sprite without frames has had its own error, and its sheet may well have the clip.
        if (!value || sprite == none<SpriteId> || scene_.sprites[index_of(sprite)].frames.empty()) return none<ClipId>;
        return ClipId{NameIndex(scene_.sprites[index_of(sprite)].clips, "clip").resolve(value).value_or(no_index)};
    }

    AppearanceRecord read_appearance(const yaml::Fields& fields, int layer) const {
        AppearanceRecord look;
        look.sprite = SpriteId{sprites_.resolve(fields["sprite"]).value_or(no_index)};
        look.clip = read_clip_name(fields["clip"], look.sprite);
        look.frame = fields["frame"].integer(0, max_frames).value_or(no_index);
        if (fields["frame"] && fields["clip"]) fields["frame"].error("give 'frame' or 'clip', not both");
        if (fields["frame"] || fields["clip"] || fields["material"]) fields.require("sprite");
        look.material = MaterialId{materials_.resolve(fields["material"]).value_or(no_index)};
        look.phase = fields["phase"].integer(-max_life, max_life).value_or(0);
        look.direction = read_direction(fields["direction"]);
        look.scale = read_one_or_pair(fields["scale"], limits::object_scale, {1, 1});
        look.rotation =
            static_cast<float>(fields["rotation"].number(-36000, 36000).value_or(0) * std::numbers::pi / 180);
        look.tint = fields["tint"].colour().value_or(look.tint);
        look.silhouette = fields["silhouette"].colour().value_or(look.silhouette);
        look.hidden_in_fog = fields["hidden_in_fog"].boolean().value_or(false);
        look.layer = static_cast<std::int16_t>(read_layer(fields["layer"], layer));
        look.blend = read_blend(fields["blend"]);
        look.facing = fields["facing"].choice<Facing>({"camera", "ground"}).value_or(look.facing);
        look.flip_x = fields["flip_x"].boolean().value_or(false);
        look.flip_y = fields["flip_y"].boolean().value_or(false);
        if (fields["sort_at"]) {
            const glm::vec3 at = read_point(fields["sort_at"]).at;
            look.key = key_under(scene_.depth, scene_.projection.row(at.x, at.y), static_cast<int>(std::floor(at.z)),
                                 look.layer);
            look.has_key = true;
        }
        return look;
    }

    Member read(const yaml::Value& value, bool relative) const {
        const yaml::Fields fields(
            value, {"name",     "type",    "at",         "properties", "visible",      "prefab", "path",  "size",
                    "points",   "outline", "parallax",   "sprite",     "frame",        "clip",   "phase", "direction",
                    "material", "layer",   "scale",      "rotation",   "flip_x",       "flip_y", "tint",  "blend",
                    "facing",   "sort_at", "silhouette", "lamp",       "hidden_in_fog"});
        if (!fields["sprite"] && !fields["prefab"] && !fields["name"] && !fields["type"] && !fields["lamp"])
            fields.lacks("'sprite', 'prefab', 'name' or 'type'");
        if (relative && fields["sort_at"])
            fields["sort_at"].error("'sort_at' is a place in the world, which a prefab does not have");
        ObjectDefinition object;
        object.where = fields["frame"] ? fields["frame"].where() : value.where();
        object.name = fields["name"].text().value_or("");
        object.type = fields["type"].text().value_or("");
        object.properties = read_properties(fields["properties"]);
        object.visible = fields["visible"].boolean().value_or(true);
        const Point point = read_position(relative ? fields["at"] : fields.require("at"), relative);
        object.at = point.at;
        object.on_ground = !point.has_z;
        read_path(fields["path"], object, relative);
        read_outline(fields, object, relative);
        const auto parallax = parallax_.resolve(fields["parallax"]);
        object.parallax = ParallaxId{parallax.value_or(no_index)};
        object.appearance = read_appearance(fields, parallax ? scene_.parallax[*parallax].layer.layer : 0);
        object.lamp = read_lamp(fields["lamp"], usual_object_lamp);
        return {std::move(object), prefabs_.resolve(fields["prefab"])};
    }

    const Scene& scene_;
    std::optional<ForeignSpace> space_;
    NameIndex sprites_;
    NameIndex materials_;
    NameIndex parallax_;
    NameIndex prefabs_;
};

}  // namespace

void read_objects(const yaml::Fields& root, Scene& scene) {
    const std::optional<ForeignSpace> space = read_axes(root["object_axes"]);
    const yaml::Value objects = root["objects"];
    const std::vector<yaml::Value> entries = root["prefabs"].entries();
    std::vector<Prefab> defined;
    defined.reserve(entries.size());
    for (const yaml::Value& entry : entries) defined.push_back({std::string(entry.key()), {}});
    const ObjectReader reader(scene, defined, space);
    for (std::size_t index = 0; index < entries.size(); ++index)
        defined[index].members = reader.read_all(entries[index], true);
    expand_prefabs(reader.read_all(objects, false), defined, scene, objects.document().diagnostics());
    if (root["lights"]) scene.light.given = true;
    for (const yaml::Value& item : root["lights"].items()) scene.objects.push_back(reader.read_lamp_object(item));
}

}  // namespace laige
