#include "held.hpp"

namespace laige::capi {

template <>
struct Held<laige_clock> final : Entry {
    explicit Held(int ticks_per_second) : clock(ticks_per_second) {}

    TickClock clock;
};

}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_status laige_world_tick(laige_world* world, uint32_t count) {
    return LAIGE_CHECK(world).then([&] { cpp(world).tick(count); });
}

laige_status laige_world_ticks(laige_world* world, int64_t* ticks) {
    return LAIGE_CHECK(world, ticks).then([&] { put(cpp(world).ticks(), ticks); });
}

laige_status laige_clock_create(int32_t ticks_per_second, laige_clock** clock) {
    return LAIGE_CHECK(clock).then([&]() -> Result<> {
        if (ticks_per_second <= 0) return fail(ErrorCode::invalid, "ticks_per_second must be positive");
        return make_handle(clock, ticks_per_second);
    });
}

laige_status laige_clock_destroy(laige_clock* clock) {
    return LAIGE_DESTROY(clock);
}

laige_status laige_clock_advance(laige_clock* clock, double seconds, uint32_t* due) {
    return LAIGE_CHECK(clock, due).then([&] { put(held(clock).clock.advance(seconds), due); });
}

laige_status laige_clock_alpha(laige_clock* clock, double* alpha) {
    return LAIGE_CHECK(clock, alpha).then([&] { put(held(clock).clock.alpha(), alpha); });
}
