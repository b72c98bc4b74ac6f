# The part of the testing kit that needs no RapidCheck, and so can go in a shared library.
topolife_library(laws)
target_link_libraries(topolife_laws PUBLIC topolife::core)
