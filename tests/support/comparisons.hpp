#pragma once

#include <gtest/gtest.h>

#include "laige/image.hpp"
#include "support/workspace.hpp"

// Assertions on pictures, the strictest first. One that fails leaves got.png and want.png in the workspace.
namespace laige::test {

struct Truth;

/// Every byte is equal. For laige against itself.
testing::AssertionResult same(const Image& got, const Image& want, const Workspace& workspace);

/// Each pixel is within `slack` of the same pixel, in each channel. For an answer whose colours are rounded otherwise.
testing::AssertionResult alike_in_place(const Image& got, const Image& want, const Workspace& workspace, int slack = 3);

/// Each pixel has a colour that is true within a sixteenth of a pixel of its middle, which is as exactly as OpenGL must
/// place an edge, and no true pixel is missing. Up to `allowed` pixels may be wrong.
testing::AssertionResult equals_truth(const Image& got, const Truth& truth, const Workspace& workspace,
                                      int allowed = 10);

/// For a picture whose edges are only good to a pixel: at most `allowed` pixels are wrong by `count_wrong`, and the
/// whole is not shifted.
testing::AssertionResult matches(const Image& got, const Image& want, const Workspace& workspace, int allowed = 10);

/// The places where either picture's colour is like none of the other's nine pixels there. An edge may thus sit one
/// pixel off, but nothing may be added or lost.
int count_wrong(const Image& got, const Image& want);

/// The pixels within `slack` of the colour in each channel.
int count_of(const Image& image, Colour colour, int slack = 3);

}  // namespace laige::test
