#pragma once

// All that a game needs.
#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "laige/axes.hpp"
#include "laige/main_loop.hpp"
#include "laige/platform.hpp"
#include "laige/renderer.hpp"
#include "laige/tick_clock.hpp"
#include "laige/world.hpp"
