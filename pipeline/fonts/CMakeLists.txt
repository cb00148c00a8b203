find_package(Freetype REQUIRED)

target_sources(laige_pipeline PRIVATE
  bitmap_glyphs.cpp
  bmfont_reader.cpp
  bmfont_syntax.cpp
  character_set.cpp
  font_baker.cpp
  font_reader.cpp
  kerning_tables.cpp
  outline_glyphs.cpp)
target_link_libraries(laige_pipeline PRIVATE Freetype::Freetype)
