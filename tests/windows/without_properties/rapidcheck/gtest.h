#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

// RapidCheck's library is not built for Windows, so a property is compiled and never run. See ../../left_out.txt.
#define RC_GTEST_PROP(suite, name, parameters) [[maybe_unused]] inline void suite##_##name parameters
