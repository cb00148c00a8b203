target_sources(laige_pipeline PRIVATE
  digest.cpp
  file_search.cpp
  file_start.cpp
  image.cpp
  image_apng.cpp
  image_checks.cpp
  image_format.cpp
  image_gif.cpp
  image_stb.cpp
  image_webp.cpp
  normal_form.cpp
  read_file.cpp
  replace_file.cpp
  temporary_file.cpp)
laige_platform_sources(laige_pipeline
  WINDOWS destination_windows.cpp temporary_file_windows.cpp
  OTHERS destination_posix.cpp temporary_file_posix.cpp)
laige_platform_sources(laige_pipeline
  WINDOWS file_version_windows.cpp LINUX file_version_linux.cpp OTHERS file_version_portable.cpp)

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # std::codecvt<wchar_t, char>::do_in
  set(widening _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  target_sources(laige_pipeline PRIVATE utf8_paths_mingw.cpp)
  set_source_files_properties(utf8_paths_mingw.cpp TARGET_DIRECTORY laige_pipeline
    PROPERTIES COMPILE_DEFINITIONS LAIGE_WIDENING_SYMBOL="${widening}")
  target_link_options(laige_pipeline INTERFACE LINKER:--wrap=${widening})
endif()
