find_package(CLI11 REQUIRED)

# What the command and the demos share: reading arguments, heeding signals, and drawing frames.
file(GLOB terminal_sources CONFIGURE_DEPENDS terminal/*.cpp)
add_library(topolife_terminal STATIC ${terminal_sources})
target_include_directories(topolife_terminal PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/lib/src)
target_link_libraries(topolife_terminal PRIVATE topolife::core CLI11::CLI11)
topolife_options(topolife_terminal)

foreach(name hex torus nd custom epidemic orbits)
  add_executable(demo_${name} ${name}/main.cpp)
  target_link_libraries(demo_${name} PRIVATE topolife::topolife topolife_terminal)
  topolife_options(demo_${name})
endforeach()
target_link_libraries(demo_orbits PRIVATE topolife::pictures)

add_subdirectory(topolife)
