find_package(doctest REQUIRED)
find_package(fmt REQUIRED)
find_package(GIF REQUIRED)
find_package(hwy REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)

# The option is for the product. Each test source by itself would spend most of its time on the same headers.
set(TOPOLIFE_UNITY_BUILD ON)

# Call it last in each folder that adds tests. The limit only ends a test that hangs: it is many times what any takes.
function(topolife_limit_tests)
  get_directory_property(tests TESTS)
  if(tests)
    set_tests_properties(${tests} PROPERTIES TIMEOUT 1500)
  endif()
endfunction()

# The work is done in the library, so tests compile quickly rather than run quickly.
function(topolife_test_options target)
  topolife_options(${target} tests_precompiled)
  target_compile_options(${target} PRIVATE -O0)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
endfunction()

topolife_precompile(tests_precompiled topolife/rules.hpp topolife/topologies.hpp)
target_link_libraries(tests_precompiled PRIVATE topolife::topolife)
topolife_test_options(tests_precompiled)

add_library(doctest_main OBJECT support/main.cpp)
target_link_libraries(doctest_main PUBLIC doctest::doctest topolife::topolife topolife::testing hwy::hwy Threads::Threads)
topolife_test_options(doctest_main)

if(NOT TARGET topolife::readers AND NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "The tests need pugixml (libpugixml-dev)")
endif()

# A cross build lacks these, and builds only the core's tests.
set(optional_components $<TARGET_NAME_IF_EXISTS:topolife::readers> $<TARGET_NAME_IF_EXISTS:topolife::search>)

foreach(folder lib topologies rules pictures readers search)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE doctest_main)
  topolife_test_options(test_${folder})
  foreach(source IN LISTS sources)
    cmake_path(REMOVE_EXTENSION source OUTPUT_VARIABLE name)
    add_test(NAME ${name} COMMAND test_${folder} --source-file=*/${source})
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
  endforeach()
endforeach()

target_include_directories(test_lib PRIVATE ${PROJECT_SOURCE_DIR}/lib/src)
target_compile_definitions(test_lib PRIVATE $<FILTER:$<TARGET_PROPERTY:topolife_core,COMPILE_DEFINITIONS>,INCLUDE,XBYAK>)
target_link_libraries(test_pictures PRIVATE topolife::pictures GIF::GIF PNG::PNG)

target_link_libraries(test_readers PRIVATE ${optional_components} PNG::PNG)
target_link_libraries(test_search PRIVATE ${optional_components})

target_compile_definitions(test_rules PRIVATE TOPOLIFE_SAVED_FILES="${CMAKE_CURRENT_SOURCE_DIR}/rules/saved")

# A program written against each release. It must never be edited to suit a later one.
file(GLOB releases CONFIGURE_DEPENDS releases/*.cpp)
foreach(source IN LISTS releases)
  cmake_path(GET source STEM LAST_ONLY version)
  add_executable(release_${version} ${source})
  target_link_libraries(release_${version} PRIVATE topolife::topolife topolife::pictures topolife::testing ${optional_components})
  topolife_test_options(release_${version})
  add_test(NAME releases/${version} COMMAND release_${version})
endforeach()

foreach(call rename fchown fsetxattr pwrite pthread_create)
  add_library(refuses_${call} MODULE support/refusals.cpp)
  target_compile_definitions(refuses_${call} PRIVATE TOPOLIFE_REFUSES_${call})
  topolife_test_options(refuses_${call})
  set_target_properties(refuses_${call} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endforeach()

set(mpirun ${CMAKE_CURRENT_SOURCE_DIR}/support/mpirun)
if(TARGET topolife::mpi)
  add_subdirectory(mpi)
endif()

if(TARGET topolife_python)
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} python/test_*.py)
  foreach(module IN LISTS modules)
    string(REGEX REPLACE "test_(.*)[.]py" "\\1" name ${module})
    add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -B -m pytest --quiet ${CMAKE_CURRENT_SOURCE_DIR}/${module})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
  endforeach()
endif()

if(TOPOLIFE_BUILD_EXTRAS)
  include(docs.cmake)
  include(benchmark.cmake)
endif()
add_subdirectory(fuzz)

# Each script is given the folder of the programs. One that lacks a program that it drives says so with status 77,
# or fails if TOPOLIFE_NO_SKIPS is set.
if(TOPOLIFE_BUILD_DEMOS)
  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} command/*.sh package/*.sh)
  foreach(script IN LISTS scripts)
    cmake_path(REMOVE_EXTENSION script OUTPUT_VARIABLE name)
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} $<TARGET_FILE_DIR:topolife_command>)
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
  endforeach()
  set_tests_properties(command/golly package/fetched package/subdirectory PROPERTIES COST 100)
endif()

topolife_limit_tests()
