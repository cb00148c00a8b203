#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <laige/world.hpp>

#include "rules/first_save.hpp"
#include "rules/walker.hpp"

namespace starfall {

enum class Work : std::uint8_t { dig, raise };

/// The whole game, with no window and no OpenGL: gather the fallen stars, and take them to the lighthouse.
/// Its progress is in the world's cells and objects, so saved edits hold all of it.
class Game {
public:
    static constexpr int reach = 2;  ///< In cells.
    static constexpr int bag_size = 5;

    /// Throws if the pack is not Starfall's.
    explicit Game(const laige::Pack& pack);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    void walk_to(Spot goal);

    /// At once if the cell is within reach, even in mid-walk. Otherwise the hero goes there first.
    void work(Work kind, glm::ivec2 cell);

    /// Each reports through `message`. One that fails changes nothing.
    bool save(const std::filesystem::path& path);
    bool load(const std::filesystem::path& path);

    void tick();

    laige::World& world() { return world_; }
    const Terrain& terrain() const { return terrain_; }
    const Walker& hero() const { return hero_; }
    int earth() const;  ///< Loads carried.
    std::vector<laige::ObjectId> stars_left() const { return objects_.of_type("star"); }
    int star_count() const { return star_count_; }
    int stars_found() const { return star_count_ - static_cast<int>(stars_left().size()); }
    bool has_all_stars() const { return stars_left().empty(); }
    bool has_won() const { return named("lit").visible; }
    Spot door() const { return door_; }

    /// What has just happened, or else what to do next.
    std::string message() const;

private:
    struct Job {
        Work kind;
        glm::ivec2 cell;
    };

    laige::Object named(const char* name) const { return objects_.get(objects_.find(name).value()).value(); }
    Spot spot_named(const char* name) const { return terrain_.spot_under(named(name).at); }
    bool is_in_reach(glm::ivec2 cell) const;
    void do_job(Job job);
    laige::Result<std::vector<std::byte>> edits();
    laige::Result<> restore(const std::vector<std::byte>& edits) { return world_.restore_edits(edits); }
    laige::Result<> restore(const FirstSave& save);
    glm::vec3 focus() const;
    void cut_to_hero();
    void take_stars();
    void win();
    void let_off_firework();
    void burst(const char* emitter, glm::vec3 at, std::uint32_t count, std::optional<laige::Colour> tint = {});
    void say(std::string news);

    laige::World world_;
    laige::Objects objects_ = world_.objects();
    Terrain terrain_{world_};
    Spot start_ = spot_named("hero");
    Walker hero_{terrain_, start_};
    Spot door_ = spot_named("door");
    int star_count_ = static_cast<int>(stars_left().size());
    std::optional<Job> job_;
    std::string news_;
    std::int64_t news_ends_ = 0;
};

}  // namespace starfall
