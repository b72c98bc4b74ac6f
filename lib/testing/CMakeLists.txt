# RapidCheck is an archive that a shared library cannot take in.
topolife_library(testing OPTIONAL TYPE STATIC)
target_link_libraries(topolife_testing PUBLIC topolife::core topolife::laws rapidcheck)
target_include_directories(topolife_testing PRIVATE ../laws/src)
