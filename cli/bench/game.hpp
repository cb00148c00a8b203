#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "cases.hpp"
#include "crowd.hpp"
#include "scenes.hpp"

namespace laige::cli {

inline constexpr float between_ticks = 0.5F;
inline const glm::ivec2 full_hd{1920, 1080};

/// Shows all of a world 256 cells square.
inline const Camera reference_camera{{128, 128}, 0.115, full_hd};
inline const Camera close_camera{{128, 128}, 1, full_hd};

/// Bakes each world when it is first asked for, and keeps it. It must outlive the games that use them.
class Packs {
public:
    std::span<const std::byte> of(const WorldPlan& plan);

private:
    std::map<WorldPlan, std::vector<std::byte>> baked_;
};

/// A world with its crowd and camera.
struct Game {
    Game(std::span<const std::byte> pack, const Camera& view, Crowd walkers);

    /// Puts the crowd on the ground, whose height it ignores as it walks.
    void stand_crowd();

    /// Ticks the world and the crowd.
    void step();

    /// From the first declaration to instances that are ready for upload. Throws if a sprite is left out.
    void build(const Camera& view);
    void build() { build(camera); }

    /// The same, where `restyle` may change each of the crowd's sprites.
    void build_restyled(const auto& restyle) {
        frame = &world.begin_frame(camera, between_ticks);
        crowd.declare(*frame, sheets, restyle);
        finish_frame();
    }

    /// The two halves of `build`, between which more can be added to `frame`.
    void declare_crowd(const Camera& view);
    void finish_frame();

    /// Of the last frame.
    Figures figures() const;

    Crowd crowd;
    World world;
    Sheets sheets;
    Camera camera;
    Frame* frame = nullptr;
    DrawList list;
};

using SharedGame = std::shared_ptr<Game>;

SharedGame start_game(Packs& packs, const WorldPlan& plan, const Camera& camera, Crowd crowd = {});

/// A crowd that is spread over the reference scene, all of which is in view.
SharedGame start_reference_game(Packs& packs, const WorldPlan& plan = {}, std::size_t sprites = reference_sprites);

/// laige's subject, each run of which is `run`.
Subjects runs_of(const SharedGame& game, const std::function<double(Game&)>& run);

/// laige's subject, each run of which steps the game and then times `work`: by default, one frame.
Subjects frames_of(const SharedGame& game, const std::function<void(Game&)>& work);
Subjects frames_of(const SharedGame& game);

}  // namespace laige::cli
