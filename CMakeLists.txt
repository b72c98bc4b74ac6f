cmake_minimum_required(VERSION 3.25)
project(topolife VERSION 0.1.0 DESCRIPTION "Conway's Game of Life in any space" LANGUAGES CXX)

option(TOPOLIFE_BUILD_DEMOS "Build the demos and the topolife command" ${PROJECT_IS_TOP_LEVEL})
option(TOPOLIFE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TOPOLIFE_MACHINE_CODE "Turn rules into machine code at run time, on x86-64 where Xbyak is found" ON)
option(TOPOLIFE_UNITY_BUILD "Compile the sources of each folder as one, which halves a clean build" ON)
option(TOPOLIFE_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(GNUInstallDirs)
include(.cmake/targets.cmake)

add_subdirectory(lib)
add_subdirectory(topologies)
add_subdirectory(rules)

add_library(topolife INTERFACE)
add_library(topolife::topolife ALIAS topolife)
target_link_libraries(topolife INTERFACE topolife::core topolife::topologies topolife::rules)

if(TOPOLIFE_BUILD_DEMOS)
  add_subdirectory(demos)
endif()
if(TOPOLIFE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(.cmake/package.cmake)
