target_sources(laige_pipeline PRIVATE
  image.cpp
  image_checks.cpp
  read_file.cpp
  replace_file_posix.cpp
  temporary_file_posix.cpp)
