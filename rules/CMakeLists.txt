topolife_library(rules)
# Only the notation's sources use topologies, so the headers here cannot see them.
target_link_libraries(topolife_rules PUBLIC topolife::core PRIVATE topolife::topologies)
