find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# What the command and the demos share: drawing frames on a terminal or into a pipe.
add_library(topolife_terminal STATIC terminal/animation.cpp terminal/demo_options.cpp)
target_include_directories(topolife_terminal PUBLIC .)
target_link_libraries(topolife_terminal PRIVATE topolife::core CLI11::CLI11)
topolife_options(topolife_terminal)

file(GLOB command_sources CONFIGURE_DEPENDS command/*.cpp)
add_executable(topolife_command ${command_sources})
set_target_properties(topolife_command PROPERTIES OUTPUT_NAME topolife)
target_compile_definitions(topolife_command PRIVATE TOPOLIFE_VERSION="${PROJECT_VERSION}")
target_link_libraries(topolife_command PRIVATE
  topolife::topolife topolife_terminal CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
topolife_options(topolife_command)
install(TARGETS topolife_command)

foreach(name hex torus nd custom)
  add_executable(demo_${name} ${name}/main.cpp)
  target_link_libraries(demo_${name} PRIVATE topolife::topolife topolife_terminal)
  topolife_options(demo_${name})
endforeach()
