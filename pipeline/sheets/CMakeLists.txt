find_package(nlohmann_json REQUIRED)

target_sources(laige_pipeline PRIVATE json_syntax.cpp sheet_clips.cpp sheet_frames.cpp sprite_sheet.cpp)
target_link_libraries(laige_pipeline PRIVATE nlohmann_json::nlohmann_json)
