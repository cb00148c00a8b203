#pragma once

// All that a game needs.
#include "laige/axes.hpp"
#include "laige/renderer.hpp"
#include "laige/tick_clock.hpp"
#include "laige/world.hpp"
