topolife_library(topologies)
# Its users get the readers, which topologies.hpp offers. Its own sources cannot see them.
target_link_libraries(topolife_topologies PUBLIC topolife::core INTERFACE topolife::io)
