#pragma once

#include <cstddef>

#include <glad/gl.h>

#include "gl/quad_program.hpp"

namespace laige {

/// The short way to draw cards that are neither scaled nor rotated; plain.vert says when it applies.
class PlainCards {
public:
    /// `instances` is the buffer that it draws from.
    PlainCards(const GladGLContext& gl, GLuint instances);
    PlainCards(const PlainCards&) = delete;
    PlainCards& operator=(const PlainCards&) = delete;
    ~PlainCards();

    Result<> link(const PackTables& tables);
    bool can_draw(const DrawList& list, const Batch& batch) const;
    const QuadProgram& program() const { return program_; }

    /// Its program must be current. It leaves its own vertex array bound.
    void draw(const Batch& batch) const;

private:
    const GladGLContext& gl_;
    GLuint instances_;
    QuadProgram program_{gl_};
    GLint quads_uniform_ = -1;
    GLuint vertex_array_ = 0;
    GLuint indices_ = 0;
    GLuint instance_texture_ = 0;
    GLuint nearest_ = 0;
    std::size_t most_instances_ = 0;
};

}  // namespace laige
