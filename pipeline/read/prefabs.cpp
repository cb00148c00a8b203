#include "read/prefabs.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace laige {
namespace {

/// Objects, with their properties and points, that prefabs may add.
constexpr std::uint64_t most_expanded = 2'000'000;
/// Each copy of an object holds its text too, which weighs as one more for this many bytes.
constexpr std::size_t text_per_expanded = 256;

std::uint64_t weight_of(const ObjectDefinition& object) {
    std::size_t text = object.name.size() + object.type.size();
    for (const PropertyDefinition& property : object.properties) {
        if (const auto* value = std::get_if<std::string>(&property.value)) text += value->size();
    }
    return 1 + object.properties.size() + object.points.size() + object.path.size() + text / text_per_expanded;
}

class Expander {
public:
    Expander(std::span<const Prefab> prefabs, Diagnostics& diagnostics)
        : prefabs_(prefabs), diagnostics_(diagnostics), sizes_(prefabs.size()) {}

    /// Whether every prefab is sound, and the members' use of them within bounds.
    bool admits(std::span<const Member> members) {
        for (std::uint32_t index = 0; index < prefabs_.size() && sound_; ++index) size_of(index, {});
        std::uint64_t total = 0;
        for (const Member& member : members) {
            if (!sound_ || !member.prefab) continue;
            total += size_of(*member.prefab, member.object.where).weight;
            if (total > most_expanded)
                refuse(member.object.where,
                       fmt::format("prefabs expand to more than {} objects, properties and points", most_expanded));
        }
        return sound_;
    }

    /// Takes the prefab's weight from `room`, if there is that much.
    bool fits(std::uint32_t prefab, std::uint64_t& room) {
        const std::uint64_t weight = size_of(prefab, {}).weight;
        if (weight > room) return false;
        room -= weight;
        return true;
    }

    void expand(const Member& member, ObjectId parent, std::vector<ObjectDefinition>& objects) {
        ObjectDefinition object = member.object;
        if (parent != none<ObjectId>) adopt(object, objects[index_of(parent)], parent);
        const auto id = static_cast<ObjectId>(objects.size());
        objects.push_back(std::move(object));
        if (!member.prefab) return;
        for (const Member& child : prefabs_[*member.prefab].members) expand(child, id, objects);
    }

private:
    struct Size {
        std::uint64_t weight = 0;
        int depth = 1;
    };

    void adopt(ObjectDefinition& child, const ObjectDefinition& parent, ObjectId id) {
        child.parent = id;
        child.on_ground = child.on_ground && parent.on_ground;
        if (child.parallax == none<ParallaxId>) child.parallax = parent.parallax;
        child.appearance.hidden_in_fog = child.appearance.hidden_in_fog || parent.appearance.hidden_in_fog;
        child.appearance.layer = static_cast<std::int16_t>(
            std::clamp(child.appearance.layer + parent.appearance.layer, min_layer, max_layer));
        if (child.name.empty() || parent.name.empty()) return;
        if (parent.name.size() + child.name.size() < max_object_name) {
            child.name = parent.name + "." + child.name;
        } else {
            diagnostics_.error(child.where,
                               fmt::format("an object's dotted name has at most {} bytes", max_object_name));
        }
    }

    void refuse(const Location& where, std::string message) {
        if (sound_) diagnostics_.error(where, std::move(message));
        sound_ = false;
    }

    Size size_of(std::uint32_t index, const Location& used_at) {
        if (const std::optional<Size> known = sizes_[index]) return *known;
        if (const auto first = std::ranges::find(chain_, index); first != chain_.end()) {
            std::string names;
            for (const std::uint32_t link : std::span(first, chain_.end()))
                names += quote(prefabs_[link].name) + " -> ";
            refuse(used_at, "a prefab contains itself: " + names + quote(prefabs_[index].name));
            return {};
        }
        chain_.push_back(index);
        Size size;
        for (const Member& member : prefabs_[index].members) {
            const ObjectDefinition& object = member.object;
            const bool descends = member.prefab && sound_ && std::ssize(chain_) < max_nesting;
            const Size inner = descends ? size_of(*member.prefab, object.where) : Size();
            size.weight += weight_of(object) + inner.weight;
            size = {std::min(size.weight, most_expanded + 1), std::max(size.depth, inner.depth + 1)};
            if (size.depth > max_nesting || std::ssize(chain_) >= max_nesting)
                refuse(object.where, fmt::format("objects nest more than {} deep", max_nesting));
        }
        chain_.pop_back();
        sizes_[index] = size;
        return size;
    }

    std::span<const Prefab> prefabs_;
    Diagnostics& diagnostics_;
    std::vector<std::optional<Size>> sizes_;
    std::vector<std::uint32_t> chain_;
    bool sound_ = true;
};

}  // namespace

void expand_prefabs(std::span<const Member> members, std::span<const Prefab> prefabs, Scene& scene,
                    Diagnostics& diagnostics) {
    Expander expander(prefabs, diagnostics);
    if (!expander.admits(members)) return;
    for (const Member& member : members) expander.expand(member, none<ObjectId>, scene.objects);
    std::uint64_t room = most_expanded;
    for (std::uint32_t index = 0; index < prefabs.size(); ++index) {
        if (!expander.fits(index, room)) continue;
        Member root{{}, index};
        root.object.on_ground = true;
        scene.prefabs.push_back({prefabs[index].name, {}});
        expander.expand(root, none<ObjectId>, scene.prefabs.back().objects);
    }
}

}  // namespace laige
