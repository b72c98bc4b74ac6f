find_package(doctest REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
include(docs.cmake)

# The work is done in the library, so tests compile quickly rather than run quickly.
function(topolife_test_options target)
  topolife_options(${target})
  target_compile_options(${target} PRIVATE -O0)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
endfunction()

add_library(doctest_main OBJECT support/main.cpp)
target_link_libraries(doctest_main PUBLIC doctest::doctest topolife::topolife topolife::testing hwy::hwy Threads::Threads)
topolife_test_options(doctest_main)

foreach(folder lib topologies rules pictures)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE doctest_main)
  topolife_test_options(test_${folder})
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_test(NAME ${folder}/${name} COMMAND test_${folder} --source-file=*/${name}.cpp)
    set_tests_properties(${folder}/${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
  endforeach()
endforeach()

target_link_libraries(test_pictures PRIVATE topolife::pictures PNG::PNG)

topolife_page_program(tutorial docs/tutorial.md doctest_main)
topolife_page_program(readme README.md topolife::topolife)

add_subdirectory(fuzz)

file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmark/*.cpp)
add_executable(benchmark ${benchmark_sources})
target_link_libraries(benchmark PRIVATE topolife::topolife fmt::fmt)
topolife_options(benchmark)

add_test(NAME package/installed
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/installed.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})

if(TOPOLIFE_BUILD_DEMOS)
  # A script that lacks the program it drives says so with status 77.
  foreach(name run output demos golly pictures play serve page benchmark)
    add_test(NAME command/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command/${name}.sh $<TARGET_FILE_DIR:topolife_command>)
    set_tests_properties(command/${name} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
  set_tests_properties(command/golly PROPERTIES COST 100)
endif()
