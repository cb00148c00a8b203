#include "viewer/edits_text.hpp"

#include <gtest/gtest.h>

namespace laige::test {
namespace {

/// The file, once cell [1, 0] has been raised to 5 and nothing else changed.
std::string with_a_cell_raised(const std::string& file) {
    Diagnostics diagnostics;
    const cli::EditsText text(parse_edits("edits.yaml", file, diagnostics));
    EXPECT_EQ(diagnostics.report(), "");
    cli::Overrides wanted = text.overrides();
    wanted[{"g", 0, 1}].height = 5;
    return text.changed_to(wanted).text();
}

TEST(EditsText, ACellsLinesGiveWayToOneAndAllElseStays) {
    EXPECT_EQ(with_a_cell_raised(R"(---
# the pond
- {tilemap: g, cell: [1, 0], tile: "a #1"}  # deep

- tilemap: g
  cell:   [2, 0]  # shallow
  height: 1
- tilemap: g
  # first try
  cell: [1, 0]
  height: 2)"),
              R"(---
# the pond
# deep
- tilemap: g
  cell:   [2, 0]  # shallow
  height: 1
# first try
- {tilemap: g, cell: [1, 0], tile: "a #1", height: 5}
)");
}

TEST(EditsText, OtherFormsBecomeAListBelowTheirComments) {
    const std::string want =
        "# mine\n- {tilemap: g, cell: [2, 0], height: 1}\n- {tilemap: g, cell: [1, 0], height: 5}\n";
    for (const char* file : {
             "[{tilemap: g, cell: [2, 0], height: 1}] # mine",
             "# mine\n  - {tilemap: g, cell: [2, 0], height: 1}",
             "# mine\n-\n  {tilemap: g, cell: [2, 0], height: 1}\n",
             "# mine\n- {tilemap: g, cell: [2, 0], height: 1}\n...\n",
             "# mine\n- &a {tilemap: g, cell: [1, 0], height: 1}\n- {<<: *a, cell: [2, 0]}\n",
             "\xEF\xBB\xBF# mine\r- {tilemap: g, cell: [2, 0], height: 1}\r",
         })
        EXPECT_EQ(with_a_cell_raised(file), want) << file;
    for (const char* file : {"", "[]", "null\n"})
        EXPECT_EQ(with_a_cell_raised(file), "- {tilemap: g, cell: [1, 0], height: 5}\n") << file;
}

TEST(EditsText, WindowsLineEndsStay) {
    EXPECT_EQ(with_a_cell_raised("# mine\r\n- {tilemap: g, cell: [1, 0], height: 1}"),
              "# mine\r\n- {tilemap: g, cell: [1, 0], height: 5}\r\n");
}

}  // namespace
}  // namespace laige::test
