find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# What the command and the demos share: reading arguments, heeding signals, and drawing frames.
file(GLOB terminal_sources CONFIGURE_DEPENDS terminal/*.cpp)
add_library(topolife_terminal STATIC ${terminal_sources})
target_include_directories(topolife_terminal PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/lib/src)
target_link_libraries(topolife_terminal PRIVATE topolife::core CLI11::CLI11)
topolife_options(topolife_terminal)

foreach(name hex torus nd custom epidemic orbits lenia turing)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(demo_${name} ${sources})
  target_link_libraries(demo_${name} PRIVATE topolife::topolife topolife_terminal)
  topolife_options(demo_${name})
endforeach()
target_link_libraries(demo_orbits PRIVATE topolife::pictures)
target_link_libraries(demo_lenia PRIVATE topolife::pictures nlohmann_json::nlohmann_json)
target_link_libraries(demo_turing PRIVATE topolife::pictures)

add_subdirectory(topolife)
