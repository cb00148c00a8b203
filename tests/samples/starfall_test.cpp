#include <algorithm>
#include <csignal>
#include <fstream>
#include <map>
#include <random>
#include <set>
#include <sstream>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "rules/save_file.hpp"
#include "screen.hpp"
#include "starfall_pack.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"

// Starfall's rules, played with no window. The expectations come from the level's files, and not from the game.
namespace laige::test {
namespace {

using starfall::Game;
using starfall::Level;
using starfall::Spot;
using starfall::Work;
using testing::HasSubstr;
using Place = std::pair<int, int>;

const std::filesystem::path starfall_folder = std::filesystem::path(LAIGE_SOURCE_DIR) / "samples/starfall";

std::map<Place, std::string> read_level_grid(const std::string& name) {
    std::map<Place, std::string> grid;
    std::ifstream file(starfall_folder / "grids" / (name + ".csv"));
    std::string line;
    for (int y = 0; std::getline(file, line); ++y) {
        std::ranges::replace(line, ',', ' ');
        std::istringstream row(line);
        std::string entry;
        for (int x = 0; row >> entry; ++x) {
            if (entry != "." && entry != "~") grid[{x, y}] = entry;
        }
    }
    return grid;
}

/// The height of each cell of ground that is dry and has nothing on it.
std::map<Place, int> open_ground() {
    // The cottage, the tent and the lighthouse.
    const std::set<Place> built{{7, 15}, {8, 15}, {7, 16}, {8, 16}, {18, 18}, {19, 18}, {18, 5}};
    const auto heights = read_level_grid("heights");
    const auto uprights = read_level_grid("uprights");
    const auto tiles = read_level_grid("ground");
    std::map<Place, int> open;
    std::set<Place> sandy_corners;
    for (const auto& [place, tile] : tiles) {
        for (int i = 0; i < 4 && tile[0] == 's'; ++i) sandy_corners.emplace(place.first + i % 2, place.second + i / 2);
        if (tile != "rv" && !uprights.contains(place) && !built.contains(place))
            open[place] = std::stoi(heights.at(place));
    }
    // The shore is dry where three corners of a cell touch sand.
    std::map<Place, int> corners;
    for (const auto& [x, y] : sandy_corners) {
        for (int i = 0; i < 4; ++i) ++corners[{x - i % 2, y - i / 2}];
    }
    for (const auto& [place, count] : corners) {
        if (count >= 3 && !tiles.contains(place)) open[place] = 0;
    }
    return open;
}

Place place_of(glm::vec3 at) {
    return {static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
}

bool is_bridge(Place place) {
    return place.first == 15 && place.second >= 10 && place.second <= 13;
}

bool is_jetty(Place place) {
    return place.second == 17 && place.first >= 21 && place.first <= 24;
}

class Starfall : public testing::Test {
protected:
    /// Runs until the hero is at rest, and gives where they were at each tick.
    std::vector<glm::vec3> settle() {
        std::vector<glm::vec3> trail;
        while (trail.empty() || !game.hero().route().empty() || game.hero().motion() != glm::vec3(0)) {
            game.tick();
            trail.push_back(game.hero().at());
            if (trail.size() > 5000) throw std::runtime_error("the hero never stops");
        }
        return trail;
    }

    std::vector<glm::vec3> walk(int x, int y, Level level = Level::ground) {
        game.walk_to({{x, y}, level});
        return settle();
    }

    void work(Work kind, int x, int y, int times = 1) {
        for (; times > 0; --times) {
            game.work(kind, {x, y});
            settle();
        }
    }

    void run_until_in(Place place) {
        for (int tick = 0; tick < 5000 && here() != place; ++tick) game.tick();
        ASSERT_EQ(here(), place);
    }

    Place here() const { return place_of(game.hero().at()); }
    int ground(int x, int y) { return must(game.world().ground_height({x + 0.5, y + 0.5})); }

    /// Every cell of every tilemap, and all else that a save must bring back.
    auto state() {
        World& world = game.world();
        std::vector<Cell> cells;
        for (std::uint32_t tilemap = 0; tilemap < world.scene().tilemaps.count; ++tilemap) {
            for (int i = 0; i < 28 * 28; ++i)
                cells.push_back(must(world.cell(TilemapId{tilemap}, {i % 28 - 1, i / 28 - 1})));
        }
        std::vector<std::pair<std::string, bool>> shown;
        for (const ObjectId id : world.objects().all()) {
            const Object object = must(world.objects().get(id));
            shown.emplace_back(object.name, object.visible);
        }
        return std::tuple(cells, shown, game.hero().at(), game.hero().spot(), game.earth());
    }

    /// The pixel that shows a point, in a frame that is then built.
    glm::dvec2 look_at(glm::vec3 point) {
        frame = &screen.compose({1280, 800});
        must(frame->build());
        return screen.view().world_to_screen(point);
    }

    Game game{must(starfall_pack::open())};
    starfall::Screen screen{game};
    Frame* frame = nullptr;
    Workspace workspace;
    std::filesystem::path save = workspace / "game.save";
};

TEST_F(Starfall, AWalkOverTheBridgeStaysOnTheDeck) {
    walk(15, 15);
    std::set<Place> crossed;
    for (const glm::vec3 at : walk(15, 8)) {
        EXPECT_EQ(at.x, 15.5F);
        EXPECT_EQ(at.z, 3);
        if (is_bridge(place_of(at))) crossed.insert(place_of(at));
    }
    EXPECT_EQ(crossed.size(), 4U);
}

TEST_F(Starfall, AWalkUnderTheBridgeStaysBelowAndTheDeckHidesTheHero) {
    const auto hit_on_chest = [&] {
        const glm::dvec2 pixel = look_at(game.hero().at() + glm::vec3(0, 0, 0.75));
        return must(frame->pick(pixel, {.objects = false}));
    };
    walk(17, 11);
    EXPECT_EQ(hit_on_chest().id, starfall::Screen::hero_id);
    int beneath = 0;
    for (const glm::vec3 at : walk(14, 10)) {
        EXPECT_EQ(at.z, 0);
        beneath += is_bridge(place_of(at)) ? 1 : 0;
    }
    EXPECT_GT(beneath, 0);
    // The ray from the chest at (14.5, 10.5, 0.75) meets the height 3 at (15.625, 11.625).
    const Hit hit = hit_on_chest();
    EXPECT_EQ(hit.kind, HitKind::tile);
    EXPECT_EQ(game.world().name(hit.tilemap), "bridge");
    EXPECT_EQ(hit.cell, glm::ivec2(15, 11));
}

TEST_F(Starfall, TheDeckAndTheGroundBeneathItAreDifferentPlaces) {
    walk(15, 11, Level::deck);
    EXPECT_EQ(game.hero().at(), glm::vec3(15.5, 11.5, 3));
    EXPECT_EQ(must(screen.target_at(look_at({15.5, 10.5, 3}))).spot, (Spot{{15, 10}, Level::deck}));
    EXPECT_EQ(must(screen.target_at(look_at({15.7, 11.5, 0}))).spot, (Spot{{15, 11}, Level::ground}));
    const auto trail = walk(15, 11);
    EXPECT_EQ(game.hero().at(), glm::vec3(15.5, 11.5, 0));
    const auto is_on_stairs = [](glm::vec3 at) { return place_of(at) == Place(17, 9) && at.z > 1.5F && at.z < 2; };
    EXPECT_THAT(trail, testing::Contains(testing::Truly(is_on_stairs))) << "the way down is by the stairs";
}

TEST_F(Starfall, TheHeroTakesTheStairsTreadByTread) {
    walk(17, 11);
    std::set<int> treads;
    for (const glm::vec3 at : walk(17, 6)) {
        // From y = 11 on, three treads of a third of a step lie in each cell.
        const float slope = std::clamp(11 - at.y, 0.0F, 4.0F);
        EXPECT_EQ(at.x, 17.5F);
        EXPECT_GE(at.z, slope - 0.06F) << at.y;
        EXPECT_LE(at.z, slope + 0.4F) << at.y;
        if (std::abs(at.z * 3 - std::round(at.z * 3)) < 0.02F) treads.insert(static_cast<int>(std::lround(at.z * 3)));
    }
    EXPECT_EQ(treads.size(), 13U);

    game.walk_to(must(screen.target_at(look_at({17.5, 8.2, 3}))).spot);  // A click on a top tread.
    settle();
    EXPECT_EQ(game.hero().at(), glm::vec3(17.5, 8.5, 2.67));
    const glm::dvec2 knee = look_at(game.hero().at() + glm::vec3(0, 0, 0.4));
    EXPECT_EQ(must(frame->pick(knee)).id, starfall::Screen::hero_id);
    work(Work::dig, 17, 8);
    EXPECT_EQ(game.hero().at(), glm::vec3(17.5, 8.5, 1)) << "digging takes them away";
}

TEST_F(Starfall, NobodyClimbsTheRailingOrSqueezesUnderTheDeck) {
    work(Work::dig, 13, 8, 2);
    walk(17, 11);
    work(Work::raise, 15, 11);
    EXPECT_EQ(ground(15, 11), 0);
    walk(16, 11);
    work(Work::raise, 16, 11);
    game.walk_to({{15, 11}});
    EXPECT_NE(game.hero().route().front().cell, glm::ivec2(15, 11)) << "from one step up, the beam is in the way";
    game.work(Work::raise, {16, 11});
    walk(15, 11, Level::deck);
    EXPECT_EQ(game.hero().at(), glm::vec3(16.5, 11.5, 2));
}

TEST_F(Starfall, NoWalkCrossesABuildingWaterOrACliff) {
    const std::map<Place, int> open = open_ground();
    std::vector<Place> goals{{9, 16}, {6, 16}, {7, 15}, {20, 18}, {17, 18}, {18, 4}, {18, 6}, {7, 10}, {-5, 40}};
    std::mt19937 random(1);
    while (goals.size() < 40) goals.emplace_back(random() % 26, random() % 26);
    std::set<Place> visited;
    int floor_before = 1;
    for (const auto& [x, y] : goals) {
        for (const glm::vec3 at : walk(x, y)) {
            const Place place = place_of(at);
            const bool on_bridge = is_bridge(place) && at.z > 1.5;
            ASSERT_TRUE(on_bridge || is_jetty(place) || open.contains(place)) << place.first << " " << place.second;
            const int deck = on_bridge ? 3 : 1;
            const int floor = on_bridge || is_jetty(place) ? deck : open.at(place);
            ASSERT_LE(std::abs(floor - std::exchange(floor_before, floor)), 1) << place.first << " " << place.second;
            ASSERT_GE(at.z, floor);
            ASSERT_LE(at.z, floor + 1);
            visited.insert(place);
        }
    }
    EXPECT_THAT(visited, testing::IsSupersetOf<Place>({{9, 16}, {6, 16}, {20, 18}, {17, 18}, {18, 4}, {18, 6}}));
}

TEST_F(Starfall, AWallRaisedAheadIsWalkedRound) {
    work(Work::dig, 13, 20);
    work(Work::dig, 12, 20);
    walk(20, 19);
    game.walk_to({{16, 19}});
    run_until_in({19, 19});
    game.work(Work::raise, {18, 19});
    game.work(Work::raise, {18, 19});
    ASSERT_EQ(ground(18, 19), 2);
    for (const glm::vec3 at : settle()) EXPECT_NE(place_of(at), Place(18, 19));
    EXPECT_EQ(game.hero().at(), glm::vec3(16.5, 19.5, 0));
}

TEST_F(Starfall, APitDugUnderTheHeroEndsTheWalk) {
    walk(9, 17);
    game.walk_to({{14, 16}});
    run_until_in({10, 17});
    game.work(Work::dig, {10, 17});
    game.work(Work::dig, {10, 17});
    settle();
    EXPECT_EQ(game.hero().at(), glm::vec3(10.5, 17.5, 1));
    work(Work::raise, 10, 17);
    walk(14, 16);
    EXPECT_EQ(game.hero().at(), glm::vec3(14.5, 16.5, 3));
}

TEST_F(Starfall, EditsInMidStrideNeverTakeTheHeroThroughAWall) {
    World& world = game.world();
    const TilemapId land = must(world.tilemap("ground"));
    const auto floor_of = [&](Place place, float z) {
        if (is_jetty(place)) return 1;
        return is_bridge(place) && z > 1.5 ? 3 : must(world.cell(land, {place.first, place.second})).height;
    };
    std::mt19937 random(2);
    const auto near = [&](unsigned range) {
        const int x = static_cast<int>(random() % (2 * range + 1) - range);
        const int y = static_cast<int>(random() % (2 * range + 1) - range);
        return game.hero().spot().cell + glm::ivec2(x, y);
    };
    int crossings = 0;
    for (int tick = 0; tick < 6000; ++tick) {
        if (tick % 600 == 0) game.walk_to({{15, 11}});
        if (tick % 600 > 300 && tick % 30 == 0) game.walk_to({near(5)});
        if (tick % 600 > 300 && tick % 7 == 0) game.work(random() % 2 == 0 ? Work::dig : Work::raise, near(1));
        const glm::vec3 before = game.hero().at();
        game.tick();
        const glm::vec3 at = game.hero().at();
        ASSERT_GE(at.z, floor_of(here(), at.z)) << tick;
        ASSERT_LE(std::abs(floor_of(here(), at.z) - floor_of(place_of(before), before.z)), 1) << tick;
        crossings += here() != place_of(before) ? 1 : 0;
    }
    EXPECT_GT(crossings, 50);
}

TEST_F(Starfall, EarthIsMovedAndNeverMade) {
    work(Work::raise, 13, 16);
    EXPECT_EQ(ground(13, 16), 3);
    EXPECT_THAT(game.message(), HasSubstr("Dig up some earth"));
    work(Work::dig, 8, 16);
    EXPECT_EQ(ground(8, 16), 3) << "the cottage stands there";
    walk(12, 16);
    work(Work::dig, 13, 16, 4);
    EXPECT_EQ(ground(13, 16), 0);
    work(Work::dig, 14, 16, 3);
    EXPECT_EQ(ground(14, 16), 1);
    EXPECT_THAT(game.message(), HasSubstr("bag is full"));
}

TEST_F(Starfall, FillingTheSeaMakesABeachThatIsDrawnAndCanBeWalkedOn) {
    // The sea's own picture is clear in the middle of a cell, and a beach's is not.
    const auto shows_ground_at = [&](int x, int y) {
        const glm::dvec2 pixel = look_at({x + 0.5, y + 0.5, 0});
        const auto hit =
            frame->pick(pixel, {.objects = false, .sprites = false, .tilemap = must(game.world().tilemap("ground"))});
        return hit && hit->cell == glm::ivec2(x, y);
    };
    work(Work::dig, 13, 20);
    walk(21, 20);
    walk(23, 20);
    EXPECT_NE(here(), Place(23, 20));
    EXPECT_FALSE(shows_ground_at(24, 20));
    work(Work::raise, 23, 20);
    EXPECT_TRUE(shows_ground_at(24, 20));
    walk(23, 20);
    EXPECT_EQ(game.hero().at(), glm::vec3(23.5, 20.5, 0)) << "over the cell between, which is now beach";
}

TEST_F(Starfall, WalkingAloneFindsThreeStarsAndDoesNotWin) {
    for (const ObjectId star : game.stars_left()) {
        const glm::vec3 at = must(game.world().objects().get(star)).at;
        walk(place_of(at).first, place_of(at).second, is_bridge(place_of(at)) ? Level::deck : Level::ground);
    }
    EXPECT_EQ(game.stars_found(), 3);
    walk(18, 6);
    EXPECT_FALSE(game.has_won());
}

TEST_F(Starfall, ItCanBeWon) {
    work(Work::dig, 13, 19);
    walk(13, 19);
    EXPECT_EQ(game.stars_found(), 1) << "the buried one";
    work(Work::dig, 14, 20);
    walk(17, 22);
    work(Work::raise, 17, 22, 2);
    EXPECT_EQ(game.stars_found(), 2) << "the one in the air";
    work(Work::dig, 17, 22, 2);
    walk(5, 16);
    walk(15, 12, Level::deck);
    work(Work::dig, 11, 7);
    walk(10, 8);
    EXPECT_EQ(game.stars_found(), 5) << "the one up the cliff";
    walk(12, 10);
    for (const int x : {19, 20}) work(Work::raise, x, 11);
    walk(23, 11);
    EXPECT_EQ(game.stars_found(), 7);

    const ObjectId lamp = must(game.world().objects().find("lit"));
    EXPECT_FALSE(must(game.world().objects().get(lamp)).visible);
    walk(16, 8);
    game.walk_to(must(screen.target_at(look_at({18.5, 5.5, 7}))).spot);  // A click on the tower.
    settle();
    EXPECT_THAT(game.message(), HasSubstr("You have won"));
    EXPECT_TRUE(must(game.world().objects().get(lamp)).visible);
    ASSERT_TRUE(game.save(save));
    Game later(game.world().pack());
    ASSERT_TRUE(later.load(save));
    EXPECT_TRUE(later.has_won());
    EXPECT_EQ(later.stars_found(), 7);
    EXPECT_TRUE(must(later.world().objects().get(lamp)).visible);
}

TEST_F(Starfall, NightFallsOnceItIsWonAndTheManualsPictureIsOfThat) {
    const auto rest = [&] {
        for (int tick = 0; tick < 600; ++tick) game.tick();
        return must(screen.compose({1760, 1200}).build());
    };
    ASSERT_TRUE(game.save(save));
    EXPECT_EQ(rest().light, nullptr) << "the day costs nothing";
    for (const ObjectId star : game.stars_left()) must(game.world().objects().remove(star));
    const std::size_t lamps = rest().stats.lamps;
    const int dusk = game.world().lighting().ambient().g;
    EXPECT_LT(dusk, 128);
    walk(18, 6);
    walk(15, 12, Level::deck);
    EXPECT_GT(rest().stats.lamps, lamps);
    EXPECT_LT(game.world().lighting().ambient().g, dusk);

    // To renew the picture, copy the got.png that a failure leaves.
    must(gpu().resize({1760, 1200}));
    must(renderer_for(game.world().pack()).draw(rest(), {.background = screen.background()}));
    EXPECT_TRUE(matches(gpu().read({1760, 1200}), must(read_image(LAIGE_SOURCE_DIR "/docs/images/starfall.png")),
                        workspace, 2000));

    ASSERT_TRUE(game.load(save));
    EXPECT_EQ(rest().light, nullptr);
}

TEST_F(Starfall, LoadingUndoesAllThatFollowedTheSave) {
    work(Work::dig, 13, 16, 2);
    walk(15, 11, Level::deck);
    const auto saved = state();
    ASSERT_TRUE(game.save(save));

    walk(12, 10);
    work(Work::raise, 19, 11);
    work(Work::dig, 14, 8, 3);
    ASSERT_EQ(game.stars_found(), 2);
    game.work(Work::dig, {13, 19});
    game.tick();
    ASSERT_TRUE(game.load(save));
    settle();
    EXPECT_TRUE(state() == saved);
    EXPECT_EQ(game.hero().at(), glm::vec3(15.5, 11.5, 3));
    EXPECT_EQ(ground(13, 16), 1);
    EXPECT_EQ(ground(14, 8), 3);
    EXPECT_EQ(game.earth(), 2);
    EXPECT_EQ(game.stars_found(), 1);
}

TEST_F(Starfall, ADamagedOrForeignSaveIsRefusedAndTheGameGoesOn) {
    ASSERT_TRUE(game.save(save));
    const std::string whole = workspace.read("game.save");
    std::vector<std::string> bad{"shopping list\n", whole + "\n", std::string(2 << 20, '1')};
    for (std::size_t at = 0; at < whole.size(); at += at < 50 ? 1 : whole.size() / 20) {
        bad.push_back(whole.substr(0, at));
        bad.push_back(whole);
        bad.back()[at] ^= 1;
    }
    // A whole save, but with the edits of another map.
    World other = must(World::create(workspace.bake("tilemaps: [{name: ground, cells: [.]}]")));
    must(starfall::write_save(save, must(other.save_edits())));
    bad.push_back(workspace.read("game.save"));

    work(Work::dig, 13, 16);
    const auto before = state();
    for (const std::string& bytes : bad) {
        workspace.write("game.save", bytes);
        EXPECT_FALSE(game.load(save));
        EXPECT_THAT(game.message(), HasSubstr("Not loaded: "));
    }
    EXPECT_FALSE(game.load(workspace / "missing.save"));
    EXPECT_FALSE(game.load(workspace.folder()));
    EXPECT_TRUE(state() == before);
    walk(5, 16);
    EXPECT_EQ(game.stars_found(), 1);
}

TEST_F(Starfall, ASaveOfTheFirstReleaseLoadsAndIsSetAside) {
    const std::string first_release = workspace.read(LAIGE_SOURCE_DIR "/tests/samples/starfall-0.1.0.save");
    for (const std::size_t at : {std::size_t{15}, std::size_t{33}, first_release.size() - 1}) {
        workspace.write("game.save", first_release.substr(0, at));
        EXPECT_FALSE(game.load(save));
    }
    work(Work::dig, 13, 16);
    workspace.write("game.save", first_release);
    workspace.write("game.save.old", "older still");
    ASSERT_TRUE(game.load(save));

    // It was made by playing this in 0.1.0.
    const auto loaded = state();
    must(game.world().restore_edits(must(must(World::create(game.world().pack())).save_edits())));
    work(Work::dig, 13, 19);
    walk(13, 19);
    work(Work::dig, 13, 16, 2);
    walk(18, 11);
    work(Work::raise, 19, 11);
    walk(15, 12, Level::deck);
    EXPECT_TRUE(state() == loaded);
    EXPECT_EQ(game.stars_found(), 2);
    ASSERT_TRUE(game.save(save));
    EXPECT_THAT(game.message(), HasSubstr("is now game.save.old2"));
    ASSERT_TRUE(game.save(save));
    EXPECT_EQ(game.message(), "Saved");
    EXPECT_TRUE(game.load(save));
    EXPECT_EQ(workspace.read("game.save.old2"), first_release);
    EXPECT_EQ(workspace.read("game.save.old"), "older still");
}

TEST_F(Starfall, ASaveThatRunsOutOfRoomKeepsTheEarlierOne) {
    ASSERT_TRUE(game.save(save));
    const std::string earlier = workspace.read("game.save");
    work(Work::dig, 13, 16);

    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{20, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const bool saved = game.save(save);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_FALSE(saved);
    EXPECT_THAT(game.message(), HasSubstr("Not saved: "));
    EXPECT_EQ(workspace.read("game.save"), earlier);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(workspace.folder()), {}), 1);
}

TEST(StarfallArt, IsWhatTheGeneratorMakes) {
    const Workspace workspace;
    const Outcome made =
        Process(workspace, {"/usr/bin/python3", "-B", starfall_folder / "generator/make_art.py", "."}).wait();
    ASSERT_EQ(made.status, 0) << made.err;
    int pictures = 0;
    for (const auto& entry : std::filesystem::directory_iterator(starfall_folder / "art")) {
        if (entry.path().extension() == ".fnt") {
            EXPECT_EQ(workspace.read(entry.path().filename()), workspace.read(entry.path()));
            continue;
        }
        const Image fresh = must(read_image(workspace.folder() / entry.path().filename()));
        // Other releases of numpy and Pillow may round a few pixels differently.
        EXPECT_LE(count_wrong(fresh, must(read_image(entry.path()))), std::ssize(fresh.pixels) / 100) << entry.path();
        ++pictures;
    }
    EXPECT_GT(pictures, 5);
}

}  // namespace
}  // namespace laige::test
