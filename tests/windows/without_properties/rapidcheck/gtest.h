#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

// RapidCheck's library is not built for Windows, so a property becomes a template that nothing uses. See
// ../../left_out.txt.
#define RC_GTEST_PROP(suite, name, parameters) \
    template <class = void>                    \
    void suite##_##name parameters
