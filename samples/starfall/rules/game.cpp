#include "rules/game.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <glm/common.hpp>

#include "rules/save_file.hpp"

namespace starfall {
namespace {

constexpr int news_ticks = 180;
constexpr int firework_ticks = 24;

}  // namespace

Game::Game(const laige::Pack& pack) : world_(laige::World::create(pack).value()) {
    cut_to_hero();
}

int Game::earth() const {
    return static_cast<int>(named("hero").properties.number("earth"));
}

void Game::walk_to(Spot goal) {
    job_.reset();
    if (!hero_.walk_to(goal)) say("There is no way there");
}

bool Game::is_in_reach(glm::ivec2 cell) const {
    const glm::ivec2 gap = glm::abs(cell - hero_.spot().cell);
    return std::max(gap.x, gap.y) <= reach;
}

void Game::work(Work kind, glm::ivec2 cell) {
    if (is_in_reach(cell)) {
        do_job({kind, cell});
    } else {
        job_ = {kind, cell};
        hero_.walk_to({cell});
    }
}

void Game::do_job(Job job) {
    const int change = job.kind == Work::raise ? 1 : -1;
    const int height = terrain_.height({job.cell}) + change;
    hero_.face(middle_of(job.cell));
    if (!terrain_.can_shape(job.cell, height)) {
        say(job.kind == Work::raise ? "That cannot be raised" : "That cannot be dug");
    } else if (const std::int64_t loads = earth() - change; loads < 0) {
        say("Dig up some earth first");
    } else if (loads > bag_size) {
        say("Your bag is full: raise some ground");
    } else {
        laige::or_throw(objects_.set_property(objects_.find("hero").value(), "earth", loads));
        terrain_.shape(job.cell, height);
        hero_.reroute();
        burst("dirt", {middle_of(job.cell), height}, 18);
        world_.camera().shake(1.5, 8);
    }
}

void Game::tick() {
    world_.tick();
    hero_.tick();
    if (job_ && is_in_reach(job_->cell)) {
        hero_.stop();
        do_job(*job_);
        job_.reset();
    } else if (job_ && hero_.route().empty()) {
        job_.reset();
        say("That is out of reach");
    }
    take_stars();
    if (!has_won() && has_all_stars() && hero_.spot() == door_) win();
    if (has_won() && world_.ticks() % firework_ticks == 0) let_off_firework();
    world_.camera().follow(focus());
}

/// At the lit door, the camera looks up at the lamp.
glm::vec3 Game::focus() const {
    return hero_.at() + glm::vec3(0, 0, has_won() && hero_.spot() == door_ ? 6 : 1);
}

void Game::cut_to_hero() {
    const laige::Projection& projection = world_.projection();
    world_.camera().jump_to(projection.to_ground(projection.to_pixels(focus())));
}

void Game::take_stars() {
    for (const laige::ObjectId id : stars_left()) {
        const laige::Object star = objects_.get(id).value();
        if (cell_of(star.at) != hero_.spot().cell || std::abs(star.at.z - hero_.at().z) > 0.5F) continue;
        laige::or_throw(objects_.remove(id));
        burst("glitter", star.at + glm::vec3(0, 0, 1), 50);
        say(has_all_stars() ? "That is the last one!" : "A star!");
    }
}

void Game::win() {
    laige::or_throw(objects_.show(objects_.find("lit").value(), true));
    laige::or_throw(objects_.remove(objects_.find("unlit").value()));
    news_ends_ = 0;
    world_.camera().shake(4, 40);
}

void Game::let_off_firework() {
    constexpr std::array<laige::Colour, 4> tints{{{255, 224, 131}, {255, 140, 160}, {140, 220, 255}, {190, 255, 140}}};
    const std::int64_t number = world_.ticks() / firework_ticks;
    const auto angle = static_cast<float>(number % 1000) * 2.4F;
    const glm::vec2 at = middle_of(door_.cell) + glm::vec2(2.5F, -2.5F) * std::cos(angle);
    burst("firework", {at, 16 + 2 * std::sin(angle)}, 70, tints[number % tints.size()]);
}

void Game::burst(const char* emitter, glm::vec3 at, std::uint32_t count, std::optional<laige::Colour> tint) {
    laige::Particles& particles = world_.particles();
    const laige::EmitterId id = world_.emitter(emitter).value();
    laige::Emitter moved = particles.emitters()[laige::index_of(id)];
    moved.at = at;
    moved.tint = tint.value_or(moved.tint);
    laige::or_throw(particles.replace(id, moved));
    laige::or_throw(particles.burst(id, count));
}

laige::Result<std::vector<std::byte>> Game::edits() {
    const glm::vec3 at(middle_of(hero_.spot().cell), terrain_.height(hero_.spot()));
    laige::or_throw(objects_.move(objects_.find("hero").value(), at));
    return world_.save_edits();
}

bool Game::save(const std::filesystem::path& path) {
    const auto aside = edits().and_then([&](const auto& bytes) { return write_save(path, bytes); });
    if (!aside) {
        say("Not saved: " + aside.error().message);
        return false;
    }
    say(aside->empty() ? "Saved" : "Saved. The old file is now " + aside->filename().string());
    return true;
}

laige::Result<> Game::restore(const FirstSave& save) {
    Game played(world_.pack());
    for (const auto& [cell, height] : save.heights) {
        if (!played.terrain_.can_shape(cell, height))
            return laige::fail(laige::ErrorCode::damaged, "that save is of another map");
        played.terrain_.shape(cell, height);
    }
    laige::Objects& objects = played.objects_;
    for (unsigned bit = 1; const laige::ObjectId star : played.stars_left()) {
        if ((save.found & bit) != 0) laige::or_throw(objects.remove(star));
        bit <<= 1;
    }
    if (save.won) played.win();
    if (played.terrain_.can_stand(save.hero)) played.hero_.put(save.hero);
    laige::or_throw(
        objects.set_property(objects.find("hero").value(), "earth", std::int64_t{std::clamp(save.earth, 0, bag_size)}));
    return played.edits().and_then([&](const auto& edits) { return restore(edits); });
}

bool Game::load(const std::filesystem::path& path) {
    const auto restored = read_save(path).and_then(
        [&](const Save& save) { return std::visit([&](const auto& kind) { return restore(kind); }, save); });
    if (!restored) {
        say("Not loaded: " + restored.error().message);
        return false;
    }
    // A later release may have put something on the spot.
    hero_.put(terrain_.can_stand(spot_named("hero")) ? spot_named("hero") : start_);
    job_.reset();
    cut_to_hero();
    say("Loaded");
    return true;
}

void Game::say(std::string news) {
    news_ = std::move(news);
    news_ends_ = world_.ticks() + news_ticks;
}

std::string Game::message() const {
    if (world_.ticks() < news_ends_) return news_;
    if (has_won()) return "The lighthouse shines again. You have won!";
    return has_all_stars() ? "Take the stars to the lighthouse" : "Gather the fallen stars to light the lighthouse";
}

}  // namespace starfall
