target_sources(laige_pipeline PRIVATE font_baker.cpp font_reader.cpp)
