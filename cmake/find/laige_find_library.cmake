include(FindPackageHandleStandardArgs)

# Within the module that finds a package: makes a target of one library and the folder of one header.
#
# laige_find_library(<target> HEADER <file> NAMES <library>... [PATH_SUFFIXES <folder>...])
macro(laige_find_library target)
  cmake_parse_arguments(_laige "" HEADER "NAMES;PATH_SUFFIXES" ${ARGN})
  string(REGEX REPLACE ".*::" "" _laige_name ${target})
  find_path(${_laige_name}_INCLUDE_DIR ${_laige_HEADER} PATH_SUFFIXES ${_laige_PATH_SUFFIXES})
  find_library(${_laige_name}_LIBRARY NAMES ${_laige_NAMES} NAMES_PER_DIR)
  find_package_handle_standard_args(${CMAKE_FIND_PACKAGE_NAME}
    REQUIRED_VARS ${_laige_name}_LIBRARY ${_laige_name}_INCLUDE_DIR)
  if(${CMAKE_FIND_PACKAGE_NAME}_FOUND AND NOT TARGET ${target})
    add_library(${target} UNKNOWN IMPORTED)
    set_target_properties(${target} PROPERTIES
      IMPORTED_LOCATION ${${_laige_name}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${${_laige_name}_INCLUDE_DIR})
  endif()
endmacro()
