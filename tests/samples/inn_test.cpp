#include <climits>

#include <gtest/gtest.h>

#include "../../samples/inn/visit.hpp"
#include "inn_pack.hpp"
#include "support/pictures.hpp"
#include "support/virtual_display.hpp"

namespace laige::test {
namespace {

const std::filesystem::path repository = LAIGE_SOURCE_DIR;

class Inn : public testing::Test {
protected:
    /// Holds the keys that lead along a direction of the world, until the hero has come that far or is stopped.
    void walk(glm::vec2 by) {
        const glm::vec2 from = visit.hero();
        const Projection projection = visit.world().projection().at_turn(visit.world().camera().settings().turn);
        const auto length = [](glm::vec2 vector) { return std::hypot(vector.x, vector.y); };
        for (int tick = 0; tick < 600 && length(glm::vec2(visit.hero()) - from) < length(by); ++tick)
            visit.tick(projection.to_pixels({by, 0}));
    }

    bool shows(const char* tilemap) {
        for (int tick = 0; tick < 60; ++tick) visit.tick({});
        Frame& frame = visit.compose({900, 700}, 1);
        must(frame.build());
        const TilemapId id = must(visit.world().tilemap(tilemap));
        return !frame.pick_all({0, 0}, {900, 700}, {.objects = false, .sprites = false, .tilemap = id}).empty();
    }

    inn::Visit visit{must(inn_pack::open())};
};

TEST_F(Inn, TheHeroWalksInAndUpstairsAtAnyTurnAndTheStoreysAboveGo) {
    EXPECT_TRUE(shows("roof"));
    walk({0, -9});
    EXPECT_NEAR(visit.hero().y, 7.5, 0.1);
    EXPECT_FALSE(shows("roof"));
    EXPECT_FALSE(shows("upper_floor"));
    visit.turn(1);
    walk({2, 0});
    walk({0, -1});
    walk({-4.5, 0});
    EXPECT_EQ(visit.hero().z, 6);
    EXPECT_FALSE(shows("roof"));
    EXPECT_TRUE(shows("upper_floor"));
}

TEST_F(Inn, FencesWallsAndTheWorldsEdgeStopTheHero) {
    walk({-1.5, 0});
    walk({0, -9});
    EXPECT_GT(visit.hero().y, 15);
    walk({0, 20});
    EXPECT_NEAR(visit.hero().y, 22, 0.1);
    walk({0, -5.5});
    walk({1.5, 0});
    walk({0, -4.5});
    walk({-1, 0});
    walk({0, -5});
    EXPECT_NEAR(visit.hero().y, 11.25, 0.1);
}

TEST_F(Inn, TheDayStartsAsTheSceneHasItAndComesRoundWithNoJump) {
    EXPECT_EQ(visit.sky().ambient, visit.world().scene().light.ambient);
    EXPECT_EQ(visit.sky().sun.colour, visit.world().scene().light.sun.colour);
    EXPECT_EQ(visit.sky().sun.towards, visit.world().scene().light.sun.towards);
    EXPECT_EQ(visit.sky().background, visit.world().scene().background);
    const Lighting lighting = visit.world().lighting();
    Between<int> greens{255, 0};
    for (int tick = 0; tick < 4 * 60 * 60; ++tick) {
        const int green = lighting.ambient().g;
        const Sun before = lighting.sun();
        visit.tick({});
        const glm::vec3 way = glm::abs(lighting.sun().towards - before.towards);
        ASSERT_LE(std::abs(lighting.ambient().g - green), 1);
        ASSERT_TRUE(way.x + way.y + way.z < 0.01 || before.colour == Sun().colour) << "at " << visit.sky().hour;
        greens = {std::min(greens.low, green), std::max(greens.high, green)};
    }
    EXPECT_GT(greens.high, 3 * greens.low);
    EXPECT_NEAR(visit.sky().hour, inn::first_hour, 0.05);
}

TEST_F(Inn, WaitingBringsTheNightAndTheHerosLantern) {
    const auto lamps = [&] { return must(visit.compose({900, 700}, 1).build()).stats.lamps; };
    const auto rest = [&] {
        for (int tick = 0; tick < 150; ++tick) visit.tick({});
    };
    rest();
    const std::size_t by_day = lamps();
    visit.wait();
    visit.wait();
    rest();
    EXPECT_NEAR(visit.sky().hour, 23.5, 0.01);
    EXPECT_EQ(lamps(), by_day + 1);
}

TEST(InnSample, ItsArtAndItsPicturesAreCurrent) {
    const Workspace workspace;
    const std::filesystem::path sample = repository / "samples/inn";
    ASSERT_EQ(Process(workspace, {"/usr/bin/python3", "-B", sample / "generator/make_inn_art.py", "art"}).wait().status,
              0);
    for (const auto& entry : std::filesystem::directory_iterator(sample / "art")) {
        const Image fresh = must(read_image(workspace / "art" / entry.path().filename()));
        EXPECT_LE(count_wrong(fresh, must(read_image(entry.path()))), std::ssize(fresh.pixels) / 100) << entry.path();
    }
    std::vector<std::string> render{"render", sample / "inn.yaml", "--size=1600x1100", "--zoom=2", "--center=8.9,8.7"};
    for (const char* picture : {"inn.png", "inn_night.png"}) {
        ASSERT_EQ(run_laige(workspace, render).status, 0);
        EXPECT_TRUE(matches(must(read_image(workspace / "render.png")),
                            must(read_image(repository / "docs/images" / picture)), workspace, 2000));
        render.insert(render.end(), {"--ambient=283060", "--sun=1,-0.35,1.9,243c64", "--background=0c1230"});
    }
}

TEST(InnSample, ItsKeysLeadInAtTheDoorWhereTheRoofFades) {
    const Workspace workspace;
    VirtualDisplay display(workspace);
    Process game(workspace, display.command({INN_PROGRAM}));
    const std::string window = std::to_string(display.find_window("The inn: arrows walk, Q and E turn, Space waits"));
    // Dusk would hide the roof too, so a picture counts only while its grass is sunlit.
    const auto roof_pixels = [&]() -> std::optional<std::ptrdiff_t> {
        const Image shot = display.screenshot();
        if (std::ranges::count_if(shot.pixels, [](Colour pixel) { return pixel.g > 100 && pixel.g > pixel.r; }) <
            50'000)
            return std::nullopt;
        return std::ranges::count_if(shot.pixels, [](Colour pixel) { return pixel.r > 150 && pixel.r > 2 * pixel.g; });
    };
    // At turn 2 the way in leads down and to the left.
    display.xdotool("windowfocus --sync " + window + " key e key e");
    EXPECT_TRUE(eventually([&] { return roof_pixels().value_or(0) > 20'000; }));
    display.xdotool("keydown Down keydown Left");
    EXPECT_TRUE(eventually([&] { return roof_pixels().value_or(INT_MAX) < 10'000; }));
    display.xdotool("keyup Down keyup Left");
    display.ask_to_close();
    EXPECT_EQ(game.wait().status, 0);
}

}  // namespace
}  // namespace laige::test
