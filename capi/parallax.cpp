#include "held.hpp"

namespace laige::capi {

LAIGE_MIRROR(laige_parallax, Parallax) {
    LAIGE_FIELD(factor);
    LAIGE_FIELD(center);
    LAIGE_FIELD(offset);
    LAIGE_FIELD(size);
    LAIGE_FIELD(uv);
    LAIGE_FIELD(scroll);
    LAIGE_FIELD(scale);
    LAIGE_FIELD(image);
    LAIGE_FIELD(tilemap);
    LAIGE_FIELD(layer);
    LAIGE_FIELD(tint);
    LAIGE_FIELD(blend);
    LAIGE_FIELD(repeat_x);
    LAIGE_FIELD(repeat_y);
    LAIGE_FIELD(visible);
}

}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_parallax laige_parallax_default() {
    return default_of<laige_parallax>();
}

laige_status laige_parallax_get(laige_world* world, laige_parallax_id layer, laige_parallax* definition) {
    return LAIGE_CHECK(world, definition).then([&] { return put(cpp(world).definition(to_cpp(layer)), definition); });
}

laige_status laige_parallax_replace(laige_world* world, laige_parallax_id layer, const laige_parallax* definition) {
    return LAIGE_CHECK(world, definition).then([&] { return cpp(world).replace(to_cpp(layer), to_cpp(*definition)); });
}
