topolife_library(rules)
# Its users get the readers and writers, which rules.hpp offers. Its own sources cannot see them.
target_link_libraries(topolife_rules PUBLIC topolife::core INTERFACE topolife::io)
