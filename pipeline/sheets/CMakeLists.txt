find_package(nlohmann_json REQUIRED)

target_sources(laige_pipeline PRIVATE
  exported_tags.cpp
  frame_names.cpp
  image_sheet.cpp
  json_syntax.cpp
  named_clips.cpp
  repeated_keys.cpp
  sheet_frames.cpp
  sprite_sheet.cpp
  tag_clips.cpp)
target_link_libraries(laige_pipeline PRIVATE nlohmann_json::nlohmann_json)
