# The libraries and the command share some headers that are not installed; .ci/check-floors says which.
set(topolife_shared_sources ${PROJECT_SOURCE_DIR}/lib/src ${PROJECT_SOURCE_DIR}/lib/io/src)

# The other builds have no precompiled headers, and so they show that each unit includes what it needs.
if(TOPOLIFE_UNITY_BUILD AND NOT TOPOLIFE_UNITY_BUILD STREQUAL TARGETS)
  set(topolife_uses_precompiled ON)
endif()

# Reading the headers is half the work of compiling a small folder, so they are read once for many targets. `owner` has
# no code of its own, and must be given the same options as the targets that use it.
function(topolife_precompile owner)
  file(CONFIGURE OUTPUT ${owner}.cpp CONTENT "")
  add_library(${owner} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${owner}.cpp)
  set(headers topolife/core.hpp chrono cmath filesystem map mutex numeric set sstream variant ${ARGN})
  list(TRANSFORM headers REPLACE ".+" "<\\0>")
  target_precompile_headers(${owner} PRIVATE ${headers})
  # Without its date, what Clang makes can come from a compiler cache.
  target_compile_options(${owner} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endfunction()

# Compiles the sources of each folder as one, or those of the whole target. Two kinds stand alone: a Highway kernel
# includes itself, and curses has a function with the name of range-v3's namespace `meta`.
function(topolife_unify target precompiled)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    file(STRINGS ${source} stands_alone REGEX "HWY_TARGET_INCLUDE|<curses.h>")
    if(stands_alone)
      set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    elseif(TOPOLIFE_UNITY_BUILD STREQUAL TARGETS)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP all)
    else()
      cmake_path(GET source PARENT_PATH folder)
      # These have small folders within them, which go together.
      string(REGEX REPLACE "/(base|world|command)/[a-z]+$" "/\\1" folder ${folder})
      cmake_path(GET folder FILENAME group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  if(TOPOLIFE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  endif()

  if(topolife_uses_precompiled AND NOT target STREQUAL precompiled)
    target_precompile_headers(${target} REUSE_FROM ${precompiled})
  endif()
endfunction()

function(topolife_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${TOPOLIFE_WARNINGS_AS_ERRORS})
endfunction()

# Sets the compiler's options for one of the project's own targets. A second argument names other precompiled headers
# than the product's.
function(topolife_options target)
  set(precompiled topolife_precompiled)
  if(ARGC GREATER 1)
    set(precompiled ${ARGV1})
  endif()
  topolife_unify(${target} ${precompiled})

  # A project that sets no build type would otherwise get engines that are not optimised, and assert as they go.
  target_compile_options(${target} PRIVATE "$<$<CONFIG:>:-O2;-DNDEBUG>")
  # Programs too, so that they can share precompiled headers with the libraries.
  target_compile_options(${target} PRIVATE -fPIC -fno-semantic-interposition -pthread)
  topolife_warnings(${target})
  if(TOPOLIFE_UNITY_BUILD STREQUAL TARGETS)
    # Each source would see the private names of all those before it.
    target_compile_options(${target} PRIVATE -Wno-shadow)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # At -O3, g++ 12 can move a store to a std::optional in an array out of a loop that reads it back.
    target_compile_options(${target} PRIVATE -fno-strict-aliasing)
  endif()
  if(target IN_LIST TOPOLIFE_UNOPTIMISED)
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

# Declares the installed library topolife::<name>, from the include/ and src/ folders beside the calling list.
# An OPTIONAL component has an export set of its own, so that only its users need its dependencies.
function(topolife_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library OPTIONAL TYPE "")
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*.hpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
  set(target topolife_${name})
  add_library(${target} ${library_TYPE} ${sources})
  add_library(topolife::${name} ALIAS ${target})
  target_sources(${target} PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${headers})
  target_include_directories(${target} PRIVATE src ${topolife_shared_sources})
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} VERIFY_INTERFACE_HEADER_SETS ON
    POSITION_INDEPENDENT_CODE ON VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  topolife_options(${target})

  if(TOPOLIFE_INSTALL)
    set(export topolife-targets)
    if(library_OPTIONAL)
      set(export topolife-${name}-targets)
    endif()
    install(TARGETS ${target} EXPORT ${export} LIBRARY COMPONENT dev ARCHIVE COMPONENT dev FILE_SET HEADERS COMPONENT dev)
  elseif(library_OPTIONAL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()
