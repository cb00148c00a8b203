#include "yaml/key_counter.hpp"

#include <gtest/gtest.h>

namespace laige::test {
namespace {

TEST(KeyCounter, FindsAMappingWithTooManyKeysInAnyStyle) {
    for (const char* text :
         {"x: 1\nbig:\n  a: {p: 1}\n  b:\n    p: 1\n\n  # note\n  'c': it's\n  d: *a\n",
          "big:\r\n  a: |\r\n    {\r\n  b: &b\r\n  - 1\r\n  c: [\r\n    1]\r\n  d:\r\n",
          "big: {a: 1, b: [1, 2], c: {p: '}'},\n  d: C:/art}", R"({"big":{"a":1,"b":{"p":"\"}"},"c":[],"d":null}})"}) {
        EXPECT_EQ(yaml::overfull_mapping(text, 3).value_or(yaml::Refusal()).message, "'big' holds at most 3 entries")
            << text;
        EXPECT_FALSE(yaml::overfull_mapping(text, 4)) << text;
    }
}

TEST(KeyCounter, AddsUpNeitherSeveralMappingsNorText) {
    for (const char* text : {"list:\n- a: 1\n  b: 1\n- a: 1\n  b: 1\n- a: 1\n",
                             "list: [\n  {a: 1, b: 1},\n  {a: 1, b: 1},\n  a: 1, b: 1, c: 1\n]",
                             "- code: |\n    a: 1\n\n    b: 1\n    c: {\n  d: 1\n- a: 1\n  b: 1",
                             "a: \"one\n  b: 1\n  c: 1\n  d: 1\"\nb: 1 # c: 1, d: 1\n# e: 1",
                             "- a: x{\n  b: 1\n- a: 1\n  b: 1\n", ": : :: \"\\"})
        EXPECT_FALSE(yaml::overfull_mapping(text, 2)) << text;
}

}  // namespace
}  // namespace laige::test
