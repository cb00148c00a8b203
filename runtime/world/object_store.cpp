#include "world/object_store.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/common.hpp>

#include "internal/bad_id.hpp"
#include "internal/pixels_of.hpp"
#include "laige/compiler.hpp"

namespace laige {
namespace {

/// The most pixels, along either of the screen's axes, between two points of the path, with their heights or without.
float span_of(std::span<const PointRecord> path, const Projection& projection) {
    PixelBox box;
    for (const PointRecord& point : path) {
        for (const float z : {0.0F, point.at.z}) {
            const glm::dvec2 pixel = projection.to_pixels({point.at.x, point.at.y, z});
            box = {glm::min(box.min, pixel), glm::max(box.max, pixel)};
        }
    }
    return static_cast<float>(std::max(box.max.x - box.min.x, box.max.y - box.min.y));
}

}  // namespace

Result<> check_style(const PackTables& tables, const Sprite& sprite) {
    if (index_of(sprite.sprite) >= tables.sprites.size()) return bad_id("sprite", index_of(sprite.sprite));
    const SpriteRecord& record = tables.sprites[index_of(sprite.sprite)];
    if (sprite.clip != none<ClipId> && !record.clips.contains(index_of(sprite.clip)))
        return bad_id("clip", index_of(sprite.clip), "is not one of the sprite's");
    if (sprite.material != none<MaterialId> && index_of(sprite.material) >= tables.materials.size())
        return bad_id("material", index_of(sprite.material));
    if (sprite.frame != no_index && sprite.frame >= record.cels.count)
        return fail(ErrorCode::invalid, "'frame' must be one of the sprite's");
    return {};
}

Sprite ObjectStore::first_style(const ObjectRecord& record, const Origin& origin) {
    const AppearanceRecord& look = record.appearance;
    return {.sprite = look.sprite,
            .layer = static_cast<int>(
                std::clamp<std::int64_t>(std::int64_t{look.layer} + origin.layer, min_layer, max_layer)),
            .frame = look.frame,
            .clip = look.clip,
            .started = -std::int64_t{look.phase},
            .direction = look.direction,
            .scale = look.scale,
            .rotation = look.rotation,
            .flip_x = look.flip_x,
            .flip_y = look.flip_y,
            .tint = look.tint,
            .blend = look.blend,
            .facing = look.facing,
            .material = look.material,
            .key = look.has_key ? std::optional(look.key) : std::nullopt,
            .silhouette = look.silhouette,
            .hidden_in_fog = look.hidden_in_fog};
}

ObjectStore::Place ObjectStore::first_place(const ObjectRecord& record, const Origin& origin) {
    return {record.at, record.on_ground && origin.on_ground ? Footing::ground : Footing::parent};
}

LAIGE_ALWAYS_INLINE inline Pose ObjectStore::pose_within(const Pose& parent, std::uint32_t index,
                                                         std::int64_t tick) const {
    const State& state = states_[index];
    const Place& place = tick < state.moved_at ? state.earlier : state.place;
    const Stride stride = state.walk.path().empty() ? Stride() : state.walk.at(tick);
    const bool inherits = place.footing == Footing::parent;
    const glm::dvec3 at = glm::dvec3(parent.at.x, parent.at.y, inherits ? parent.at.z : 0) + (place.at + stride.offset);
    const bool on_own_ground = place.footing == Footing::ground;
    return {at, on_own_ground ? glm::vec2(at) : parent.ground,
            stride.heading != glm::vec2(0) ? stride.heading : parent.heading,
            on_own_ground || (inherits && parent.on_ground)};
}

/// An inline `pose`, so that an object without a parent costs no call.
LAIGE_ALWAYS_INLINE inline Pose ObjectStore::pose_of(std::uint32_t index, std::int64_t tick) const {
    const std::uint32_t parent = states_[index].parent;
    return pose_within(parent == no_index ? Pose() : pose(parent, tick), index, tick);
}

void ObjectStore::file(std::uint32_t index) {
    const State& state = states_[index];
    const Status& status = statuses_[index];
    if (!is_drawn(index)) {
        grid_.erase(index, status.plane);
        return;
    }
    // Room for the rounding of floats, and of moving sprites onto whole pixels.
    const double spare = 2 + projection_.axis_y().y / 16;
    const glm::dvec3 at = pose_of(index, tick_).at;
    filed_heights_ = {std::min(filed_heights_.low, at.z), std::max(filed_heights_.high, at.z)};
    grid_.place(index, status.plane, pixels_of(projection_, at), state.reach + state.wander + spare);
}

LAIGE_COLD ObjectStore::ObjectStore(const PackTables& tables, const SceneRecord& scene, const SpriteArt& art,
                                    Terrain& terrain, const std::int64_t& tick, std::size_t max_spawned)
    : tables_(tables),
      scene_(scene),
      records_(slice(tables.objects, scene.objects)),
      art_(art),
      terrain_(terrain),
      tick_(tick),
      projection_(scene.projection().value()),
      states_(records_.size()),
      statuses_(records_.size()),
      sprites_(records_.size()),
      identities_(records_.size()),
      grid_(records_.size(), scene.parallax.count + 1),
      moved_(records_.size()),
      unfiled_(records_.size()),
      size_(scene.objects.count),
      max_spawned_(max_spawned) {
    reset();
}

void ObjectStore::reset() {
    for (std::uint32_t index = scene_.objects.count; index < size_; index = states_[index].end) remove(index);
    size_ = scene_.objects.count;
    std::ranges::fill(vacant_, no_index);
    names_.reset();
    for (std::uint32_t index = 0; index < size_; ++index)
        start(index, 0, records_[index], first_place(records_[index], {}), first_style(records_[index], {}));
}

void ObjectStore::start(std::uint32_t index, std::uint32_t first, const ObjectRecord& record, const Place& place,
                        const Sprite& style) {
    State& state = states_[index];
    state.parent = record.parent == none<ObjectId> ? no_index : first + index_of(record.parent);
    for (std::uint32_t holder = index; holder != no_index; holder = states_[holder].parent)
        states_[holder].end = index + 1;
    state.place = state.earlier = place;
    state.moved_at = -1;
    state.walk = {tables_, record};
    state.wander =
        span_of(state.walk.path(), projection_) + (state.parent == no_index ? 0 : states_[state.parent].wander);
    state.shown = record.visible;
    state.removed = false;
    identities_[index] = {&record, nullptr, {}};
    statuses_[index].plane = index_of(record.parallax) + 1;
    restyle(index, style);
}

std::string_view ObjectStore::name_of(std::uint32_t index) const {
    const Own* own = identities_[index].own.get();
    return own != nullptr && own->name ? *own->name : tables_.text(record_of(index).name);
}

std::string_view ObjectStore::type_of(std::uint32_t index) const {
    const Own* own = identities_[index].own.get();
    return own != nullptr && own->type ? *own->type : tables_.text(record_of(index).type);
}

Properties ObjectStore::properties_of(std::uint32_t index) const {
    const Own* own = identities_[index].own.get();
    return own != nullptr && own->properties ? Properties(*own->properties)
                                             : Properties(tables_, record_of(index).properties);
}

std::optional<ObjectStore::SolidPicture> ObjectStore::solid_picture_of(std::uint32_t index) const {
    if (!statuses_[index].is_building) return std::nullopt;
    Sprite sprite = sprites_[index];
    // A walker's sprite has the direction in which it was last drawn.
    const glm::vec2 heading = walks(index) ? pose(index, tick_).heading : glm::vec2(0);
    if (heading != glm::vec2(0)) sprite.direction = heading;
    const auto cel = art_.cel_of(sprite, tick_);
    if (!cel) return std::nullopt;
    const bool mirrored = sprite.flip_x != ((cel->bits & SpriteArt::Cel::mirrored) != 0);
    return SolidPicture{cel->frame(), sprite.scale * glm::vec2(mirrored ? -1 : 1, 1)};
}

glm::vec2 ObjectStore::footprint_of(std::uint32_t index) const {
    const auto picture = solid_picture_of(index);
    if (!picture || tables_.frames[picture->frame].footprint.x == 0) return {};
    return PictureBoxes(tables_, picture->frame, picture->scale, projection_)[0].high * 2.0F;
}

LAIGE_NOINLINE Pose ObjectStore::pose(std::uint32_t index, std::int64_t tick) const {
    return pose_of(index, tick);
}

LAIGE_ALWAYS_INLINE inline double ObjectStore::ground_at(glm::vec2 point, Status& status) {
    const glm::vec2 from_last = point - glm::vec2(status.ground_cell);
    const bool stayed = std::min(from_last.x, from_last.y) >= 0 && std::max(from_last.x, from_last.y) < 1;
    if (!stayed || status.ground.height == unknown_height) [[unlikely]] {
        status.ground_cell = cell_under(point.x, point.y);
        status.ground = terrain_.ground_under(status.ground_cell);
    }
    return status.ground.height_at(point - glm::vec2(status.ground_cell));
}

LAIGE_ALWAYS_INLINE inline glm::vec3 ObjectStore::stand(const Pose& pose, Status& status) {
    return {pose.at.x, pose.at.y, pose.at.z + (pose.on_ground ? ground_at(pose.ground, status) : 0)};
}

void ObjectStore::place_sprite(std::uint32_t index) {
    Status& status = statuses_[index];
    Sprite& sprite = sprites_[index];
    const std::uint64_t version = std::exchange(status.ground_version, terrain_.version());
    // Looking up a height that cannot have changed could decode its chunk.
    if (version != terrain_.version() && terrain_.ground_may_have_changed(status.ground_cell, version)) {
        status.ground.height = unknown_height;
        status.changed = true;
    }
    const bool changed = std::exchange(status.changed, false);
    const std::int64_t ticks_since = tick_ - std::exchange(status.placed_at, tick_);
    if (!changed && (!status.moves || ticks_since == 0)) return;

    bool moved = false;
    for (std::uint32_t holder = index; holder != no_index; holder = states_[holder].parent)
        moved = moved || states_[holder].moved_at == tick_;
    status.moves = moved || states_[index].wander > 0;
    glm::vec3 before = sprite.at;
    if (status.moves && (changed || ticks_since != 1)) before = stand(pose_of(index, tick_ - 1), status);
    const Pose now = pose_of(index, tick_);
    const glm::vec3 at = stand(now, status);
    sprite.at = at;
    sprite.motion = status.moves ? at - before : glm::vec3(0);
    if (now.heading != glm::vec2(0)) sprite.direction = now.heading;
    if (terrain_.chunks().has_failed()) status.ground_version = 0;
}

void ObjectStore::find(std::uint32_t plane, const Projection& projection, const PixelBox& view,
                       ObjectSet& found) const {
    const auto widened = [step = projection_.step()](PixelBox box, double low, double high) {
        return PixelBox{{box.min.x, box.min.y + step * low}, {box.max.x, box.max.y + step * high}};
    };
    // The grid has them at turn 0, and as if the ground were at height 0.
    const Interval ground = terrain_.ground_heights();
    const PixelBox above_zero = widened(view, ground.low, ground.high);
    if (projection.turn() == 0) {
        grid_.find(plane, above_zero, {1, 1}, found);
        return;
    }
    const PixelBox feet = widened(above_zero, filed_heights_.low, filed_heights_.high);
    const glm::dvec2 first = projection_.to_pixels({projection.to_ground(feet.min), 0});
    const glm::dvec2 second = projection_.to_pixels({projection.to_ground(feet.max), 0});
    // An odd turn exchanges the screen's axes, and a path's rise then adds to its run.
    const glm::dvec2 tile = projection_.tile_size();
    const glm::dvec2 stretch = 1.0 + (projection.turn() == 2 ? glm::dvec2(1) : tile / glm::dvec2(tile.y, tile.x));
    grid_.find(plane,
               widened({glm::min(first, second), glm::max(first, second)}, -filed_heights_.high, -filed_heights_.low),
               stretch, found);
}

LAIGE_ALWAYS_INLINE inline void ObjectStore::note_change_of_area(std::uint32_t index) {
    const auto& [all, fixtures] = areas_;
    if (all) all->changed.insert(index);
    if (statuses_[index].was_fixture && fixtures) fixtures->changed.insert(index);
}

void ObjectStore::note_tick() {
    if (std::exchange(moved_in_, tick_) == tick_) return;
    unfiled_.insert_all(moved_);
    moved_.erase_all(moved_);
}

void ObjectStore::find_moved(ObjectSet& found) {
    note_tick();
    unfiled_.erase_all(moved_);
    unfiled_.drain([this](std::uint32_t index) { file(index); });
    found.insert_all(moved_);
}

void ObjectStore::move(std::uint32_t index, glm::vec3 to, Footing footing, Move how) {
    State& state = states_[index];
    glm::dvec3 at = to;
    if (state.parent != no_index) at -= glm::dvec3(glm::dvec2(pose(state.parent, tick_).at), 0);
    if (!state.walk.path().empty()) at -= state.walk.at(tick_).offset;
    if (state.moved_at != tick_) state.earlier = state.place;
    if (how == Move::jump) state.earlier = {at, footing};
    state.place = {at, footing};
    state.moved_at = tick_;
    note_tick();
    for (std::uint32_t member = index; member < state.end; ++member) {
        Status& status = statuses_[member];
        // A sprite that is still where the last tick left it glides on from there, as on a path.
        status.changed = status.changed || how == Move::jump || status.placed_at != tick_ - 1;
        status.moves = true;
        moved_.insert(member);
        note_change_of_area(member);
        footprints_version_ += status.is_building ? 1 : 0;
    }
}

void ObjectStore::restyle(std::uint32_t index, const Sprite& sprite) {
    Sprite& own = sprites_[index] = sprite;
    own.motion = {};
    own.id = std::uint64_t{states_[index].generation} << 32 | index;
    Status& status = statuses_[index];
    const auto cel = art_.cel_of(own, tick_);
    footprints_version_ += status.is_building ? 1 : 0;
    status.has_sprite = cel.has_value();
    status.is_building = cel && own.facing == Facing::camera && cel->shape() == Shape::building;
    const bool has_lamp = record_of(index).lamp != no_index;
    status.was_fixture = status.was_fixture || status.is_building || has_lamp;
    if (has_lamp && limits::object_scale.contains(own.scale))
        largest_lamp_scale_ = std::max(largest_lamp_scale_, std::abs(own.scale.x));
    if (cel) states_[index].reach = art_.reach_of(own);
    if (status.is_building) largest_solid_ = std::max(largest_solid_, states_[index].reach);
    update_family(index);
}

void ObjectStore::show(std::uint32_t index, bool shown) {
    states_[index].shown = shown;
    update_family(index);
}

void ObjectStore::remove(std::uint32_t index) {
    State& state = states_[index];
    if (index >= records_.size() && state.parent == no_index && !state.removed) {
        identities_[index].next_vacant = std::exchange(vacant_[state.end - index], index);
        spawned_ -= state.end - index;
    }
    state.removed = true;
    update_family(index);
}

void ObjectStore::set_place(std::uint32_t index, const Place& place) {
    states_[index].place = states_[index].earlier = place;
    update_family(index);
}

void ObjectStore::update_family(std::uint32_t index) {
    for (std::uint32_t member = index; member < states_[index].end; ++member) {
        const State& state = states_[member];
        Status& status = statuses_[member];
        status.changed = true;
        status.shown = state.shown && (state.parent == no_index || statuses_[state.parent].shown);
        status.removed = state.removed || (state.parent != no_index && statuses_[state.parent].removed);
        file(member);
        note_change_of_area(member);
        footprints_version_ += status.is_building ? 1 : 0;
    }
}

}  // namespace laige
