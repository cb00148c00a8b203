#pragma once

// All that a game needs.
#include "laige/renderer.hpp"
#include "laige/world.hpp"
