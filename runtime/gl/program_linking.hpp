#pragma once

#include <string>

#include "gl/gl_api.hpp"

namespace laige {

/// The first lines of every shader, for this context.
std::string glsl_version(const GlApi& gl);

/// A constant that the shaders share with this code. It is a ratio of whole numbers, which no locale writes otherwise.
struct Constant {
    const char* name;
    std::uint32_t value;
    const char* suffix = "";
};

/// Adds a line that defines it, with `LAIGE_` before its name.
void define(const Constant& constant, std::string& source);

/// An error holds the driver's message.
Result<> link_program(const GlApi& gl, GLuint program, const std::string& vertex, const std::string& fragment);

}  // namespace laige
