#include "c_stage.hpp"

namespace laige::test {
namespace {

TEST(CAxes, ConvertAnotherEnginesPoints) {
    laige_foreign_space space{{0, 0, 50}, 100, 50, laige_axes_unreal()};
    EXPECT_EQ(xyz(get(laige_foreign_to_world, &space, laige_dvec3{150, 200, 100})), glm::dvec3(2, 1.5, 1));
    EXPECT_EQ(xyz(get(laige_foreign_from_world, &space, laige_dvec3{2, 1.5, 1})), glm::dvec3(150, 200, 100));
    EXPECT_EQ(xyz(get(laige_foreign_offset_to_world, &space, laige_dvec3{150, 200, 100})), glm::dvec3(2, 1.5, 2));
    EXPECT_EQ(xyz(get(laige_foreign_offset_from_world, &space, laige_dvec3{2, 1.5, 2})), glm::dvec3(150, 200, 100));
    EXPECT_EQ(laige_axes_unity().forward, LAIGE_AXIS_PLUS_Z);
    EXPECT_EQ(laige_axes_monogame().forward, LAIGE_AXIS_MINUS_Z);

    space = laige_foreign_space_default();
    space.axes.up = LAIGE_AXIS_MINUS_X;
    laige_dvec3 result;
    EXPECT_TRUE(fails(laige_foreign_to_world(&space, {}, &result), LAIGE_ERROR_INVALID, "different axes"));
}

TEST(CFixed, RoundsAndSaturates) {
    constexpr laige_fixed one = 65536;
    EXPECT_EQ(laige_fixed_from_double(-1.5), -3 * one / 2);
    EXPECT_EQ(laige_fixed_to_double(one / 4), 0.25);
    EXPECT_EQ(laige_fixed_negate(INT32_MIN), INT32_MAX);
    EXPECT_EQ(laige_fixed_add(INT32_MAX, 1), INT32_MAX);
    EXPECT_EQ(laige_fixed_subtract(one, 3), one - 3);
    EXPECT_EQ(laige_fixed_multiply(5, one / 2), 2);
    EXPECT_EQ(laige_fixed_divide(one, 3 * one), 21845);
    EXPECT_EQ(colour(laige_colour_multiply({255, 128, 0, 10}, {20, 128, 9, 255})), (Colour{20, 64, 0, 10}));
}

TEST(CDepthKeys, AreMadeAndSorted) {
    const laige_depth_key key = laige_depth_key_of(1, 2, 1, -3);
    EXPECT_EQ(key, (509U << 22) + (1U << 21) + 32);
    EXPECT_EQ(laige_depth_key_of_fixed(1 << 16, 2 << 16, 1, -3), key);
    EXPECT_EQ(laige_depth_key_layer(key), -3);

    laige_sorter* sorter = get(laige_sorter_create, 4U);
    const std::array<laige_depth_key, 5> keys{9, 2, 9, 1, 0};
    const std::uint32_t* order = get(laige_sorter_sort, sorter, keys.data(), std::size_t{4});
    EXPECT_THAT(std::vector(order, order + 4), testing::ElementsAre(3, 1, 0, 2));
    EXPECT_EQ(laige_sorter_sort(sorter, keys.data(), 5, &order), LAIGE_ERROR_BUDGET);
    ok(laige_sorter_destroy(sorter));
}

}  // namespace
}  // namespace laige::test
