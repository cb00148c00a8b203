#pragma once

#include <memory>

#include "offscreen.hpp"

namespace laige::cli {

/// The platform's part of an `Offscreen`: a context that shows nothing, current for as long as it lives.
class HiddenContext {
public:
    static Result<std::unique_ptr<HiddenContext>> create(GlApi api);
    virtual ~HiddenContext() = default;
};

inline const char* name_of(GlApi api) {
    return api == GlApi::es ? "OpenGL ES 3.0" : "OpenGL 3.3";
}

}  // namespace laige::cli
