topolife_library(topologies)
target_link_libraries(topolife_topologies PUBLIC topolife::core)
