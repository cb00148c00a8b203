target_sources(laige_pipeline PRIVATE
  aseprite_format.cpp
  blend_modes.cpp
  cel_pixels.cpp
  compositor.cpp
  file_parser.cpp
  layer_choice.cpp)
